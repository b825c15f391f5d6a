; RUN: --inline

@Error = external constant ptr

declare void @may_throw(i32)
declare void @safe(i32) nounwind
declare i32 @personality(...)

define internal i32 @work(i32 %x) personality ptr @personality {
entry:
  call void @safe(i32 %x)
  call void @may_throw(i32 %x)
  invoke void @may_throw(i32 0) to label %done unwind label %cleanup
done:
  ret i32 %x
cleanup:
  %pad = landingpad { ptr, i32 } cleanup
  call void @safe(i32 1)
  resume { ptr, i32 } %pad
}

; Both copies reach the handler with their own value of its PHI, and resume past its pad.
define i32 @catches(i32 %x) personality ptr @personality {
entry:
  %a = invoke i32 @work(i32 %x) to label %second unwind label %handler
second:
  %b = invoke i32 @work(i32 7) to label %done unwind label %handler
done:
  %r = phi i32 [ %b, %second ]
  ret i32 %r
handler:
  %where = phi i32 [ 0, %entry ], [ %a, %second ]
  %pad = landingpad { ptr, i32 } catch ptr @Error
  %selector = extractvalue { ptr, i32 } %pad, 1
  %sum = add i32 %where, %selector
  ret i32 %sum
}

; It gains the personality.
define i32 @plain(i32 %x) {
  %r = call i32 @work(i32 %x)
  ret i32 %r
}
