; RUN: --mem2reg
; RUN: --mem2reg=buffers

declare void @keep(ptr)

; The marker goes with the slot, and the debugger is told of each new value.
define i32 @counts(i1 %c, i32 %x) !dbg !4 {
entry:
  %n = alloca i32
    #dbg_declare(ptr %n, !5, !DIExpression(), !7)
  call void @llvm.lifetime.start.p0(ptr %n)
  br i1 %c, label %set, label %join
set:
  store i32 %x, ptr %n
  br label %join
join:
  %r = load i32, ptr %n
  call void @llvm.lifetime.end.p0(ptr %n)
  ret i32 %r
}

; Only the struct can go, and only a field at a time.
define i32 @stay(i32 %x) {
  %volatile = alloca i32
  %mixed = alloca i32
  %overlapping = alloca i64
  %escapes = alloca i32
  %fields = alloca { i32, i32 }
  store volatile i32 %x, ptr %volatile
  store i32 %x, ptr %mixed
  %low = load i8, ptr %mixed
  %middle = getelementptr i8, ptr %overlapping, i64 2
  store i32 %x, ptr %overlapping
  store i8 %low, ptr %middle
  %a = load i32, ptr %overlapping
  store i32 %a, ptr %escapes
  call void @keep(ptr %escapes)
  %second = getelementptr { i32, i32 }, ptr %fields, i64 0, i32 1
  store i32 %a, ptr %second
  store i32 %x, ptr %fields
  %r = load i32, ptr %second
  ret i32 %r
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "count.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = distinct !DISubprogram(name: "counts", file: !1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = !DILocalVariable(name: "n", scope: !4, type: !6)
!6 = !DIBasicType(name: "int", size: 32, encoding: DW_ATE_signed)
!7 = !DILocation(line: 2, scope: !4)
