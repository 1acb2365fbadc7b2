//! Assemblers, intermediate code and hardware description.

use super::*;

pub(super) const ROWS: &[Language] = &[
    row(
        "armasm",
        &[],
        Syntax::code(&[SEMICOLON, line("@ "), SLASHES, SLASH_STAR, DOUBLE, CHARACTER]).names(".", ""),
    )
    .with_keywords_in_any_case(
        "add and b beq bl bne bx cmp eor ldm ldr lsl lsr mov mul mvn orr pop push stm str sub tst",
    ),
    row("asm6502", &[], Syntax::code(&[SEMICOLON, DOUBLE, CHARACTER]).names(".", ""))
        .with_keywords_in_any_case(
            "adc and asl bcc bcs beq bit bmi bne bpl brk clc cmp cpx cpy dec dex dey eor inc inx iny \
             jmp jsr lda ldx ldy lsr nop ora pha pla rol ror rti rts sbc sec sta stx sty tax tay txa \
             tya",
        ),
    row("gcode", &[], Syntax::code(&[SEMICOLON, block("(", ")"), DOUBLE.doubled()]))
        .with_purpose(Purpose::Data),
    row("linker-script", &["ld"], Syntax::code(&[SLASH_STAR, DOUBLE.raw()]).names("", ".")).with_keywords(
        "ALIGN ASSERT AT ENTRY INCLUDE KEEP LENGTH MEMORY ORIGIN OUTPUT_ARCH OUTPUT_FORMAT PHDRS \
             PROVIDE SECTIONS SIZEOF",
    ),
    row("llvm", &["ll"], Syntax::code(&[SEMICOLON, DOUBLE.raw()]).names("%@!", ".").string_prefixes(&["c"]))
        .with_keywords(
            "add align alloca and bitcast br call constant declare define double false fcmp float \
             getelementptr global i1 i16 i32 i64 i8 icmp invoke label load mul null or phi poison ptr \
             ret select sext shl store sub switch to true trunc type undef unreachable void xor zext",
        ),
    row(
        "nasm",
        &["asm", "nas", "nasm"],
        Syntax::code(&[SEMICOLON, DOUBLE.raw(), SINGLE.raw(), BACKTICK]).names(".%", ".$"),
    )
    .with_aliases(&["assembly", "x86asm"])
    .with_keywords_in_any_case(
        "%define %endif %endmacro %if %include %macro add and bits byte call cmp db dd dec div dq \
             dw dword equ extern global imul inc int ja jb je jg jl jmp jne jnz jz lea mov movzx mul \
             neg nop not or pop push qword resb ret section shl shr sub syscall test times word xor",
    ),
    row("smali", &["smali"], HASH_LIKE.names(".", "-/$")).with_keywords(
        ".annotation .class .end .field .implements .line .locals .method .registers .source .super \
             abstract const const-string constructor false final goto if-eqz if-nez invoke-direct \
             invoke-static invoke-virtual move-result new-instance null private protected public return \
             return-void static true",
    ),
    row(
        "verilog",
        &["v"],
        Syntax::code(&[SLASHES, SLASH_STAR, DOUBLE])
            .operators("== === != !== <= >= && || << >> <<< >>> ** ~& ~| ~^ -> +: -: ::")
            .names("$`", "$"),
    )
    .with_aliases(&["systemverilog"])
    .with_keywords(
        "always always_comb always_ff and assign begin case casex casez default defparam else end \
             endcase endfunction endgenerate endmodule endtask for forever function generate genvar if \
             initial inout input integer localparam logic module negedge not or output parameter \
             posedge real reg repeat signed task while wire xor",
    ),
    row(
        "vhdl",
        &["vhd", "vhdl"],
        Syntax::code(&[DASHES, SLASH_STAR, DOUBLE.doubled(), CHARACTER.at(Placement::Detached)])
            .operators("<= >= /= := => ** <>")
            .string_prefixes(&["b", "o", "x"]),
    )
    .with_keywords_in_any_case(
        "after alias all and architecture array assert attribute begin block body case component \
             constant downto else elsif end entity exit false for function generate generic if in inout \
             is library loop map mod nand next nor not null of or others out package port procedure \
             process range record report return select signal subtype then to true type until use \
             variable wait when while with xor",
    ),
    row("wasm", &["wast", "wat"], Syntax::code(&[line(";;"), nested("(;", ";)"), DOUBLE]).names("$", ".-"))
        .with_keywords(
            "block br br_if br_table call call_indirect data drop elem else end export f32 f64 func \
             global global.get global.set i32 i32.add i32.const i64 if import local local.get local.set \
             local.tee loop memory module mut param result return select start table then type \
             unreachable",
        ),
];
