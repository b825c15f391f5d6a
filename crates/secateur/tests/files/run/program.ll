; RUN: run %s
; RUN: run %s --entry numbers 200
; RUN: run %s --entry vectors [1,2,3,4]
; RUN: run %s --entry swap [1,0,2,0]
; RUN: check %s %s
target datalayout = "e-i64:64"

%pair = type { i8, i64 }
@format = private constant [17 x i8] c"%s %d %04X %.2f\0A\00"
@word = private constant [4 x i8] c"sum\00"
@ring = internal global { ptr, i32 } { ptr @ring, i32 0 }
@llvm.global_ctors = appending global [1 x { i32, ptr, ptr }] [{ i32, ptr, ptr } { i32 1, ptr @prepare, ptr null }]
@table = internal constant [2 x ptr] [ptr null, ptr @bump]
@count = global i16 1

declare i32 @printf(ptr, ...)
declare ptr @calloc(i64, i64)
declare void @free(ptr)

define internal void @prepare() {
  store i32 7, ptr getelementptr (i8, ptr @ring, i64 8)
  ret void
}

; Changes its own copy only.
define internal i64 @bump(ptr byval(%pair) %p) {
  %field = getelementptr inbounds %pair, ptr %p, i64 0, i32 1
  %old = load i64, ptr %field
  %new = add i64 %old, 1
  store i64 %new, ptr %field
  ret i64 %new
}

; 11 + 10 + 7 + 5 = 33
define i32 @main() {
  %p = alloca %pair
  store %pair { i8 1, i64 10 }, ptr %p
  %callee = load ptr, ptr getelementptr (ptr, ptr @table, i64 1)
  %bumped = call i64 %callee(ptr byval(%pair) %p)
  %heap = call ptr @calloc(i64 2, i64 16)
  call void @llvm.memcpy.p0.p0.i64(ptr %heap, ptr %p, i64 16, i1 false)
  %second = getelementptr i8, ptr %heap, i64 8
  %kept = load i64, ptr %second
  call void @free(ptr %heap)
  %both = add i64 %bumped, %kept
  %narrow = trunc i64 %both to i32
  %next = load ptr, ptr @ring
  %payload = getelementptr i8, ptr %next, i64 8
  %seven = load i32, ptr %payload
  ; A bit-field in a word that is otherwise undef.
  %bits = alloca i32
  %junk = load i32, ptr %bits
  %cleared = and i32 %junk, -241
  %set = or i32 %cleared, 80
  store i32 %set, ptr %bits
  %again = load i32, ptr %bits
  %shifted = lshr i32 %again, 4
  %five = and i32 %shifted, 15
  %twelve = add i32 %seven, %five
  %sum = add i32 %narrow, %twelve
  switch i32 %sum, label %done [ i32 33, label %print ]
print:
  %length = call i32 (ptr, ...) @printf(ptr @format, ptr @word, i32 %sum, i32 255, double 1.5)
  store i16 258, ptr @count
  br label %done
done:
  %status = phi i32 [ %sum, %print ], [ -1, %0 ]
  ret i32 %status
}

; On 200: -112 with a carry, 255, -128, 0x8c, 0x13, 3.
define { { i8, i1 }, [5 x i8] } @numbers(i8 %x) {
  %sum = call { i8, i1 } @llvm.uadd.with.overflow.i8(i8 %x, i8 %x)
  %a = call i8 @llvm.uadd.sat.i8(i8 %x, i8 %x)
  %b = call i8 @llvm.ssub.sat.i8(i8 %x, i8 100)
  %c = call i8 @llvm.fshl.i8(i8 %x, i8 %x, i8 12)
  %d = call i8 @llvm.bitreverse.i8(i8 %x)
  %e = call i8 @llvm.cttz.i8(i8 %x, i1 true)
  %1 = insertvalue { { i8, i1 }, [5 x i8] } poison, { i8, i1 } %sum, 0
  %2 = insertvalue { { i8, i1 }, [5 x i8] } %1, i8 %a, 1, 0
  %3 = insertvalue { { i8, i1 }, [5 x i8] } %2, i8 %b, 1, 1
  %4 = insertvalue { { i8, i1 }, [5 x i8] } %3, i8 %c, 1, 2
  %5 = insertvalue { { i8, i1 }, [5 x i8] } %4, i8 %d, 1, 3
  %6 = insertvalue { { i8, i1 }, [5 x i8] } %5, i8 %e, 1, 4
  ret { { i8, i1 }, [5 x i8] } %6
}

; On [1, 2, 3, 4]: 0x0403, 10, poison.
define <3 x i16> @vectors(<4 x i8> %v) {
  %halves = bitcast <4 x i8> %v to <2 x i16>
  %wide = zext <4 x i8> %v to <4 x i16>
  %sum = call i16 @llvm.vector.reduce.add.v4i16(<4 x i16> %wide)
  %other = insertelement <2 x i16> zeroinitializer, i16 %sum, i32 0
  %picked = shufflevector <2 x i16> %halves, <2 x i16> %other, <3 x i32> <i32 1, i32 2, i32 poison>
  ret <3 x i16> %picked
}

define void @swap(ptr %p) {
  %q = getelementptr inbounds i16, ptr %p, i64 1
  %a = load i16, ptr %p
  %b = load i16, ptr %q
  store i16 %b, ptr %p
  store i16 %a, ptr %q
  ret void
}
