// RUN: --pass-pipeline=builtin.module(builtin.module(symbol-dce))

// Run on an inner module, the pass cannot see who names a nested symbol, unless the module is private.
module @open {
  func.func nested @stays()
  func.func private @goes()
}

module @closed attributes {sym_visibility = "private"} {
  func.func nested @goes()
}
