; RUN:
; One of each piece of syntax.
source_filename = "syntax.c"
target datalayout = "e-m:e-p270:32:32-i64:64-i128:128-f80:128-n8:16:32:64-S128"
target triple = "x86_64-unknown-linux-gnu"
module asm ".globl marker; marker: # }"

%outer = type { %"in ner", [2 x <4 x float>], ptr addrspace(270) }
%"in ner" = type <{ i8, i128 }>
%0 = type opaque

$shared = comdat any
$"odd name" = comdat largest

@0 = private unnamed_addr constant [6 x i8] c"a\22\\b\0A\00", align 1
@"plain" = internal thread_local(initialexec) global i128 -170141183460469231731687303715884105728, section ".tdata"
@"\01odd" = weak_odr hidden global %"in ner" <{ i8 u0xff, i128 undef }>, comdat($"odd name"), align 16, !type !1, !type !2
@shared = linkonce_odr global { half, bfloat, float, float, double, x86_fp80, fp128, ppc_fp128 } {
  half 1.5, bfloat 0xR3F80, float 0x7FF0000020000000, float 0.25, double 0.1, /* the wide ones
  @not = an entity */
  x86_fp80 0xK3FFF8000000000000000, fp128 0xL00000000000000013FFF000000000000,
  ppc_fp128 0xM3FF00000000000000000000000000000 }, comdat
@missing = extern_weak global %0
@vectors = global [4 x <2 x i16>] [<2 x i16> zeroinitializer, <2 x i16> <i16 7, i16 7>, <2 x i16> <i16 1, i16 -1>,
  <2 x i16> <i16 1, i16 poison>] #1
@relative = constant i32 trunc (i64 sub (i64 ptrtoint (ptr dso_local_equivalent @callee to i64),
  i64 ptrtoint (ptr getelementptr inbounds inrange(-4, 4) (i8, ptr @vectors, i64 4) to i64)) to i32)
@labels = constant [2 x ptr] [ptr blockaddress(@jumps, %named), ptr blockaddress(@jumps, %7)]
@other = alias i8, getelementptr (i8, ptr @vectors, i64 1)
@chosen = ifunc void (), ptr @resolver

declare !custom !1 i32 @callee(ptr noundef captures(none), ...) #0
declare i32 @personality(...)
declare void @llvm.lifetime.start.p0(ptr)
declare target("spirv.Image", void, 1) @image()

define internal ptr @resolver() { ret ptr null }

define weak fastcc noundef range(i32 0, 10) i32 @values(i32 %x, <4 x float> %"the v", ptr byval(%outer) align 16, i1) unnamed_addr #0 section ".hot" comdat($shared) align 32 gc "shadow-stack" prefix { i8 } { i8 1 } !custom !1 {
  %3 = add nsw nuw i32 %x, 1
  or disjoint i32 %3, 2                    ; takes the next number
  %100000 = ashr exact i32 %4, 1           ; numbers may skip
  %wide = zext nneg i32 %100000 to i64
  %less = icmp samesign ult i64 %wide, 8
  %sum = fadd reassoc nnan ninf nsz arcp contract afn <4 x float> %"the v", splat (float 1.0), !zeta !1, !fpmath !3
  %negated = fneg nnan <4 x float> %sum
  %unordered = fcmp uno <4 x float> %negated, zeroinitializer
  %picked = select nsz <4 x i1> %unordered, <4 x float> %sum, <4 x float> poison
  %mixed = shufflevector <4 x float> %picked, <4 x float> undef, <2 x i32> <i32 5, i32 poison>
  %lane = extractelement <2 x float> %mixed, i8 0
  %scalable = insertelement <vscale x 2 x float> zeroinitializer, float %lane, i64 0
  %pair = insertvalue { i1, [2 x i32] } poison, i32 %x, 1, 0
  %member = extractvalue { i1, [2 x i32] } %pair, 1, 0, !alpha !{!"inline", !2}
  %frozen = freeze i32 %member
  ret i32 %frozen
}

define void @memory(ptr %p, i32 %n, <2 x i64> %lanes, ...) {
entry:
  %slot = alloca %outer, align 16
  %many = alloca i8, i32 %n, addrspace(270)
  call void @llvm.lifetime.start.p0(ptr %slot)
  %field = getelementptr inbounds nuw %outer, ptr %slot, i64 0, i32 1, i32 %n
  %spread = getelementptr i8, ptr %p, <2 x i64> %lanes
  %plain = load i32, ptr %p, align 4, !range !4
  %seen = load atomic volatile i32, ptr %p syncscope("agent") acquire, align 4
  store i32 %plain, ptr %field
  store volatile i32 %seen, ptr addrspace(270) %many, align 1
  %swapped = cmpxchg weak ptr %p, i32 0, i32 1 acq_rel monotonic, align 4
  %old = atomicrmw volatile umax ptr %p, i32 3 seq_cst, align 4
  fence release
  %next = va_arg ptr %p, double
  musttail call void (ptr, i32, <2 x i64>, ...) @memory(ptr %p, i32 %n, <2 x i64> %lanes, ...)
  ret void
}

define i32 @jumps(i32 %x, ptr %to) {
  switch i32 %x, label %7 [ i32 1, label %named  i32 -2, label %named ]
named:
  %count = phi i32 [ %more, %"la ter" ], [ 0, %0 ], [ 0, %0 ]
  %real = phi nnan float [ 1.0, %0 ], [ 1.0, %0 ], [ %real, %"la ter" ], !custom !1
  callbr void asm sideeffect "jmp ${0:l}", "!i"() to label %7 [label %"la ter"]
7:
  ret i32 %x
"la ter":
  %more = add i32 %count, 1
  indirectbr ptr %to, [label %named, label %7]
}

define void @calls(ptr %f) personality ptr @personality {
  %direct = tail call i32 (ptr, ...) @callee(ptr nonnull @0, double 2.0) nounwind #0 [ "deopt"(i32 1, ptr %f), "empty"() ]
  call coldcc void @callee()
  %undeclared = call i32 @llvm.ctpop.i32(i32 %direct)
  %r = invoke signext i8 %f(i32 %undeclared) to label %done unwind label %pad
pad:
  %caught = landingpad { ptr, i32 } cleanup catch ptr @0 filter [0 x ptr] zeroinitializer
  resume { ptr, i32 } %caught
done:
  unreachable
}

define void @funclets() personality ptr @personality {
  invoke void @funclets() to label %done unwind label %dispatch
dispatch:
  %switch = catchswitch within none [label %handler] unwind label %cleanup
handler:
  %catch = catchpad within %switch [ptr null, i32 64]
  catchret from %catch to label %done
cleanup:
  %clean = cleanuppad within none []
  cleanupret from %clean unwind to caller
done:
  ret void
}

define void @debugged(i32 %x, ptr %p) !dbg !12 {
    #dbg_value(!DIArgList(i32 %x, i32 1), !14, !DIExpression(DW_OP_LLVM_arg, 0, DW_OP_LLVM_arg, 1, DW_OP_plus, DW_OP_stack_value), !15)
    #dbg_value(!{}, !14, !DIExpression(), !15)
    #dbg_declare(ptr %p, !14, !DIExpression(), !15)
    #dbg_value(i32 %later, !14, !DIExpression(), !15)
  %later = add i32 %x, 1
  store i32 %x, ptr %p, !dbg !15, !DIAssignID !17
    #dbg_assign(i32 %x, !14, !DIExpression(), !17, ptr %p, !DIExpression(), !15)
    #dbg_label(!16, !15)
  ret void, !dbg !DILocation(line: 2, scope: !12)
}

attributes #0 = { nounwind memory(read, argmem: none) alignstack=16 "target-features"="+sse2" }
attributes #1 = { "bss-section"="b" }

!llvm.module.flags = !{!9}
!llvm.dbg.cu = !{!10}

!1 = !{i64 0, !"one; (two"}
!2 = distinct !{!2, ptr @resolver}
!3 = !{float 2.5}
!4 = !{i32 0,
       i32 5}  ; a comment that names !99
!5 = !{!"nothing refers to this"}
!9 = !{i32 2, !"Debug Info Version", i32 3}
!10 = distinct !DICompileUnit(language: DW_LANG_C11, file: !11, emissionKind: FullDebug)
!11 = !DIFile(filename: "a/syntax.c", directory: "/")
!12 = distinct !DISubprogram(name: "debugged", file: !11, type: !13, spFlags: DISPFlagDefinition, unit: !10)
!13 = !DISubroutineType(types: !{null})
!14 = !DILocalVariable(name: "x", scope: !12)
!15 = !DILocation(line: 1, column: 3, scope: !12)
!16 = !DILabel(scope: !12, name: "end", file: !11, line: 2)
!17 = distinct !DIAssignID()
