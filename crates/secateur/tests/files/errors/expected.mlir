// RUN: --split-input-file --verify-diagnostics %s
func.func @met() -> i32 {
  // expected-error @+1 {{is not defined}}
  return %nothing : i32
}
// -----
// expected-error @below {{never comes}}
func.func private @fine()
// -----
// expected-error @+1 {{other words}}
func.func @public()
