// RUN: --split-input-file

func.func @f(%x: i8) {
  %0 = arith.extsi %x : i8 to i8
  return
}

// -----

func.func @f(%x: f32) {
  %0 = arith.truncf %x : f32 to f64
  return
}

// -----

func.func @f(%x: vector<2xi8>) {
  %0 = arith.extui %x : vector<2xi8> to vector<[2]xi16>
  return
}

// -----

func.func @f(%x: tensor<?xi8>) {
  %0 = arith.sitofp %x : tensor<?xi8> to tensor<4xf32>
  return
}

// -----

func.func @f(%x: i16) {
  %0 = arith.bitcast %x : i16 to f32
  return
}

// -----

func.func @f(%x: index) {
  %0 = arith.index_cast %x : index to index
  return
}

// -----

func.func @f(%x: si8) {
  %0 = arith.addi %x, %x : si8
  return
}

// -----

func.func @f(%x: vector<2xi1>, %y: f32) {
  %0 = arith.select %x, %y, %y : vector<2xi1>, f32
  return
}

// -----

func.func @f(%x: i8) {
  %0 = arith.constant 1 : ui8
  return
}

// -----

func.func @f(%x: index) {
  %0 = index.cmp oeq(%x, %x)
  return
}
