; RUN: --inline

declare void @llvm.experimental.noalias.scope.decl(metadata)

define internal void @copy(ptr %to, ptr %from) !dbg !4 {
entry:
  call void @llvm.experimental.noalias.scope.decl(metadata !20), !dbg !10
  br label %loop, !dbg !10
loop:
  %v = load i1, ptr %from, !dbg !11, !alias.scope !20
    #dbg_value(i1 %v, !7, !DIExpression(), !10)
  store i1 %v, ptr %to, !dbg !10, !noalias !20
  br i1 %v, label %loop, label %done, !dbg !10, !llvm.loop !14
done:
  ret void, !dbg !10
}

; Each copy has its own scopes and its own end to each chain of locations, although the calls share a location.
define void @twice(ptr %a, ptr %b) !dbg !5 {
  call void @copy(ptr %a, ptr %b), !dbg !13
  call void @copy(ptr %b, ptr %a), !dbg !13
  ret void, !dbg !13
}

!llvm.dbg.cu = !{!0}
!llvm.module.flags = !{!2}

!0 = distinct !DICompileUnit(language: DW_LANG_C11, file: !1, emissionKind: FullDebug)
!1 = !DIFile(filename: "copy.c", directory: ".")
!2 = !{i32 2, !"Debug Info Version", i32 3}
!3 = !DISubroutineType(types: !{null})
!4 = distinct !DISubprogram(name: "copy", file: !1, line: 2, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!5 = distinct !DISubprogram(name: "twice", file: !1, line: 8, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!6 = distinct !DISubprogram(name: "get", file: !1, line: 1, type: !3, spFlags: DISPFlagDefinition, unit: !0)
!7 = !DILocalVariable(name: "v", scope: !4, file: !1, line: 3, type: !8)
!8 = !DIBasicType(name: "bool", size: 8, encoding: DW_ATE_boolean)
!10 = !DILocation(line: 3, scope: !4)
!11 = !DILocation(line: 1, scope: !6, inlinedAt: !12)
!12 = distinct !DILocation(line: 4, scope: !4)
!13 = !DILocation(line: 9, scope: !5)
!14 = distinct !{!14, !10, !15}
!15 = !{!"llvm.loop.mustprogress"}
!20 = !{!21}
!21 = distinct !{!21, !22, !"from"}
!22 = distinct !{!22, !"copy"}
