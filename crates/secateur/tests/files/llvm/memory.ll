; RUN: --mem2reg --cse
declare void @use(...)
declare i32 @pure(i32) nounwind willreturn memory(none)
declare i32 @reads() nounwind willreturn memory(read)
declare void @may_throw() memory(none)

define void @promises(i32 %x, ptr %p) {
  %strict = add nuw nsw i32 %x, 1
  %lax = add nuw i32 1, %x
  %bounded = load i32, ptr %p, !range !0, !custom !0
  %any = load i32, ptr %p, !custom !0
  call void (...) @use(i32 %strict, i32 %lax, i32 %bounded, i32 %any)
  ret void
}

define void @effects(ptr %p, ptr %q) {
  %unused = call i32 @reads()
  %a = call i32 @pure(i32 1)
  %b = call i32 @reads()
  store i32 0, ptr %p
  store i32 1, ptr %p
  %forwarded = load i32, ptr %p
  call void @may_throw()
  store i32 2, ptr %p
  %c = call i32 @pure(i32 1)
  %d = call i32 @reads()
  %e = load volatile i32, ptr %q
  %f = load volatile i32, ptr %q
  %g = call i32 asm sideeffect "rdtsc", "={ax}"() nounwind willreturn memory(none)
  %h = call i32 asm sideeffect "rdtsc", "={ax}"() nounwind willreturn memory(none)
  call void (...) @use(i32 %a, i32 %b, i32 %forwarded, i32 %c, i32 %d, i32 %e, i32 %f)
  ret void
}

; What was never stored is undef, and not poison. Volatile and mixed slots stay.
define i32 @slots(i1 %c) !dbg !4 {
entry:
  %bits = alloca i32
  %watched = alloca i32
  %mixed = alloca i32
  call void @llvm.lifetime.start.p0(ptr %bits)
    #dbg_declare(ptr %bits, !5, !DIExpression(), !6)
  store volatile i32 0, ptr %watched
  store i32 0, ptr %mixed
  %half = load i16, ptr %mixed
  call void (...) @use(i16 %half)
  br i1 %c, label %set, label %end
set:
  store i32 7, ptr %bits
  br label %end
end:
  %r = load i32, ptr %bits
  ret i32 %r
}

!llvm.module.flags = !{!1}
!llvm.dbg.cu = !{!2}
!0 = !{i32 0, i32 5}
!1 = !{i32 2, !"Debug Info Version", i32 3}
!2 = distinct !DICompileUnit(language: DW_LANG_C11, file: !3, emissionKind: FullDebug)
!3 = !DIFile(filename: "memory.c", directory: "/")
!4 = distinct !DISubprogram(name: "slots", file: !3, type: !DISubroutineType(types: !{}), spFlags: DISPFlagDefinition, unit: !2)
!5 = !DILocalVariable(name: "bits", scope: !4)
!6 = !DILocation(line: 1, scope: !4)
