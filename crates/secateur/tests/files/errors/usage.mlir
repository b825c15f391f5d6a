// RUN: --canonicalise
// RUN: --canonicalize=top-dwon=false
// RUN: --canonicalize=max-iterations=many
// RUN: --pass-pipeline=builtin.module(func.func(cs))
// RUN: --pass-pipeline=builtin.module(func.fun(cse))
// RUN: --pass-pipeline=builtin.module(func.func(cse)
// RUN: absent-%s
func.func private @f()
