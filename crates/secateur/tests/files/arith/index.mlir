// RUN: --canonicalize

func.func @folds_where_both_widths_agree() -> (index, index, index, i1, i1) {
  %c2 = index.constant 2
  %c32 = index.constant 32
  %big = index.constant 0x100000000
  %0 = index.add %big, %c2
  %1 = index.divu %big, %c2
  %2 = index.shl %c2, %c32
  %3 = index.cmp ult(%c2, %big)
  %4 = index.cmp ult(%c2, %c32)
  return %0, %1, %2, %3, %4 : index, index, index, i1, i1
}

func.func @rules(%x: index, %y: index) -> (index, i1, i1, i1, i1) {
  %c0 = index.constant 0
  %c2 = index.constant 2
  %c5 = index.constant 5
  %bounded = index.maxs %c2, %x
  %0 = index.maxs %bounded, %c5
  %1 = index.cmp sgt(%bounded, %c0)
  %2 = index.cmp sgt(%bounded, %c2)
  %difference = index.sub %x, %y
  %3 = index.cmp ne(%difference, %c0)
  %4 = index.cmp sgt(%difference, %c0)
  return %0, %1, %2, %3, %4 : index, i1, i1, i1, i1
}
