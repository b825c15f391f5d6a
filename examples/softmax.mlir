// exp(x - max), the numerator of a softmax, as mlir-opt leaves it after bufferizing, unrolling and lowering.
