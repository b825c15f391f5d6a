// RUN: --canonicalize --cse

func.func @tosa(%x: tensor<4xf32>, %y: tensor<4xf32>) -> (tensor<4xf32>, tensor<4xf32>) {
  %dead = "tosa.const_shape"() <{values = dense<4> : tensor<1xindex>}> : () -> !tosa.shape<1>
  %0 = "tosa.add"(%x, %y) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  %1 = "tosa.add"(%y, %x) : (tensor<4xf32>, tensor<4xf32>) -> tensor<4xf32>
  return %0, %1 : tensor<4xf32>, tensor<4xf32>
}

func.func @llvm(%p: !llvm.ptr, %n: i32) -> (i32, i32, i32, !llvm.ptr, !llvm.ptr) {
  %0 = "llvm.load"(%p) <{ordering = 0 : i64}> : (!llvm.ptr) -> i32
  %1 = "llvm.load"(%p) <{ordering = 0 : i64}> : (!llvm.ptr) -> i32
  %acquire = "llvm.load"(%p) <{alignment = 4 : i64, ordering = 4 : i64}> : (!llvm.ptr) -> i32
  %2 = "llvm.load"(%p) <{ordering = 0 : i64}> : (!llvm.ptr) -> i32
  %volatile = "llvm.load"(%p) <{ordering = 0 : i64, volatile_}> : (!llvm.ptr) -> i32
  %a = "llvm.alloca"(%n) <{elem_type = i8}> : (i32) -> !llvm.ptr
  %b = "llvm.alloca"(%n) <{elem_type = i8}> : (i32) -> !llvm.ptr
  %dead = "llvm.alloca"(%n) <{elem_type = i8}> : (i32) -> !llvm.ptr
  return %0, %1, %2, %a, %b : i32, i32, i32, !llvm.ptr, !llvm.ptr
}

func.func @fir(%p: !fir.ref<i32>, %v: !fir.ref<i32, volatile>) -> (i32, i32, i32) {
  %0 = "fir.load"(%p) : (!fir.ref<i32>) -> i32
  %1 = "fir.load"(%p) : (!fir.ref<i32>) -> i32
  "fir.store"(%1, %p) : (i32, !fir.ref<i32>) -> ()
  %2 = "fir.load"(%p) : (!fir.ref<i32>) -> i32
  %volatile = "fir.load"(%v) : (!fir.ref<i32, volatile>) -> i32
  return %0, %1, %2 : i32, i32, i32
}
