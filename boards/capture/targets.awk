# Turns `nm` of libhood.a into the assembly of capture_targets.
BEGIN { print ".section .rodata.capture_targets\n.balign 4\n.global capture_targets\ncapture_targets:" }
$2 == "T" { printf ".word 1f, %s\n.subsection 1\n1: .asciz \"%s\"\n.subsection 0\n", $3, $3 }
END { print ".word 0, 0" }
