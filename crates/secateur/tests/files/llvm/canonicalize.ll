; RUN: --canonicalize
target datalayout = "e-i64:64"

@table = constant { i8, [3 x i32] } { i8 1, [3 x i32] [i32 10, i32 20, i32 30] }
@replaceable = weak constant i32 4
@maybe = extern_weak global i8

declare void @use(...)
declare void @quiet() nounwind
declare void @exit() noreturn
declare i32 @personality(...)

; In order: false true false true false, then true true false.
define void @float_predicates() {
  %a = fcmp une double 2.0, 2.0
  %b = fcmp ueq double 2.0, 2.0
  %c = fcmp uno double 1.0, 2.0
  %d = fcmp ult double 1.0, 2.0
  %e = fcmp uge double 1.0, 2.0
  %f = fcmp uno double 0x7FF8000000000000, 2.0
  %g = fcmp ugt double 0x7FF8000000000000, 2.0
  %h = fcmp one double 0x7FF8000000000000, 2.0
  call void (...) @use(i1 %a, i1 %b, i1 %c, i1 %d, i1 %e, i1 %f, i1 %g, i1 %h)
  ret void
}

; Poison spreads and undef does not. The merged sum cannot keep nsw.
define void @arithmetic(i8 %x, i1 %c) {
  %spoiled = or i8 %x, poison
  %open = or i8 %x, undef
  %shielded = select i1 %c, i8 %x, i8 undef
  %fixed = freeze i8 undef
  %first = add nsw i8 %x, 100
  %second = add nsw i8 %first, 100
  %rounded = fptrunc double 0.1 to float
  %both = call { i8, i1 } @llvm.sadd.with.overflow.i8(i8 100, i8 100)
  %wrapped = extractvalue { i8, i1 } %both, 1
  call void (...) @use(i8 %spoiled, i8 %open, i8 %shielded, i8 %fixed, i8 %second, float %rounded, i1 %wrapped)
  ret void
}

define void @comparisons(i8 %x, i8 %y) {
  %zeros = zext i8 %x to i32
  %always = icmp slt i32 %zeros, 256
  %narrow = icmp sgt i32 %zeros, 200
  %signs = sext i8 %y to i32
  %open = icmp ult i32 %signs, 256
  %slot = alloca i8
  %never = icmp eq ptr %slot, null
  %unknown = icmp eq ptr @maybe, null
  call void (...) @use(i1 %always, i1 %narrow, i1 %open, i1 %never, i1 %unknown)
  ret void
}

define void @addresses(ptr %p) {
  %same = getelementptr { i8 }, ptr %p, i64 0, i32 0
  %array = getelementptr inbounds { i8, [3 x i32] }, ptr @table, i64 0, i32 1
  %last = getelementptr inbounds i32, ptr %array, i64 2
  %thirty = load i32, ptr %last
  %other_type = load i16, ptr %last
  %not_final = load i32, ptr @replaceable
  %number = ptrtoint ptr %p to i64
  %other_provenance = inttoptr i64 %number to ptr
  call void (...) @use(ptr %same, i32 %thirty, i16 %other_type, i32 %not_final, ptr %other_provenance)
  ret void
}

; The division may trap, so only the first branch becomes a select.
define i32 @arms(i1 %c, i32 %x, i32 %y) {
entry:
  br i1 %c, label %add, label %middle
add:
  %sum = add i32 %x, 1
  br label %middle
middle:
  %a = phi i32 [ %sum, %add ], [ %x, %entry ]
  %nonzero = icmp ne i32 %y, 0
  br i1 %nonzero, label %divide, label %end
divide:
  %quotient = udiv i32 %a, %y
  br label %end
end:
  %b = phi i32 [ %quotient, %divide ], [ 0, %middle ]
  ret i32 %b
}

define void @short_circuit(i1 %c, ptr %p) {
entry:
  br i1 %c, label %right, label %test
right:
  %d = load i1, ptr %p
  br label %test
test:
  %both = phi i1 [ false, %entry ], [ %d, %right ]
  br i1 %both, label %then, label %end
then:
  call void @quiet()
  br label %end
end:
  ret void
}

; The weights go with the case that does. The two edges that pass 2 share one new block.
define i32 @edges(i32 %x) {
entry:
  switch i32 %x, label %other [ i32 0, label %other  i32 1, label %end  i32 2, label %two  i32 3, label %two ], !prof !0
two:
  br label %end
other:
  call void @quiet()
  br label %end
end:
  %r = phi i32 [ 1, %entry ], [ 2, %two ], [ 3, %other ]
  ret i32 %r
}

define i32 @calls(ptr %p) personality ptr @personality {
  invoke void @quiet() to label %next unwind label %catch
next:
  invoke void (...) @use() to label %last unwind label %idle
last:
  call void @exit()
  %late = load i32, ptr %p
  ret i32 %late
catch:
  %caught = landingpad { ptr, i32 } catch ptr null
  ret i32 1
idle:
  %passing = landingpad { ptr, i32 } cleanup
  resume { ptr, i32 } %passing
}

define ptr @address_of_dead_block() {
  ret ptr blockaddress(@address_of_dead_block, %dead)
dead:
  unreachable
}

; LLVM cannot read the address of a numbered block after its function, so the block gets a name.
@target = constant ptr blockaddress(@numbered, %1)

define void @numbered(ptr %to) {
  indirectbr ptr %to, [label %1]
1:
  ret void
}

define ptr @after() {
  %address = load ptr, ptr @target
  ret ptr %address
}

!0 = !{!"branch_weights", i32 1, i32 2, i32 3, i32 4, i32 5}
