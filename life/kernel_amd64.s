//go:build !purego

#include "textflag.h"

// Both loops take n >= 4 words, four at a time. AX is the offset in bytes of the four at hand, and CX
// that of the last four, which may overlap the ones before.

// ADD3 leaves the low bits of a + b + c in a, and the high bits in b. It clobbers Y15.
#define ADD3(a, b, c) \
	VPXOR a, b, Y15; \
	VPAND a, b, b;   \
	VPXOR Y15, c, a; \
	VPAND Y15, c, c; \
	VPOR  c, b, b

// NEXT moves on to the next four words, or returns after the last.
#define NEXT(loop) \
	ADDQ $32, AX;    \
	CMPQ AX, CX;     \
	JLE  loop;       \
	LEAQ -32(AX), BX; \
	MOVQ CX, AX;     \
	CMPQ BX, CX;     \
	JLT  loop;       \
	VZEROUPPER;      \
	RET

// Unpacking works within each half of a register, so words 1 and 2 change places before or after it.
#define SWAP_MIDDLE $0xd8

// func sumAVX2(out *rowSum, row *uint64, n int)
TEXT ·sumAVX2(SB), NOSPLIT, $0-24
	MOVQ out+0(FP), DI
	MOVQ row+8(FP), SI
	MOVQ n+16(FP), CX
	LEAQ -32(CX*8), CX
	XORQ AX, AX

loop:
	VMOVDQU (SI)(AX*1), Y0   // west
	VMOVDQU 8(SI)(AX*1), Y1  // the words themselves
	VMOVDQU 16(SI)(AX*1), Y2 // east
	VPSRLQ  $63, Y0, Y0
	VPADDQ  Y1, Y1, Y3
	VPOR    Y3, Y0, Y0
	VPSLLQ  $63, Y2, Y2
	VPSRLQ  $1, Y1, Y3
	VPOR    Y3, Y2, Y2
	ADD3(Y0, Y1, Y2)

	VPERMQ      SWAP_MIDDLE, Y0, Y0
	VPERMQ      SWAP_MIDDLE, Y1, Y1
	VPUNPCKLQDQ Y1, Y0, Y2
	VPUNPCKHQDQ Y1, Y0, Y3
	VMOVDQU     Y2, (DI)(AX*2)
	VMOVDQU     Y3, 32(DI)(AX*2)
	NEXT(loop)

// func conwayAVX2(next, cells *uint64, above, middle, below *rowSum, n int)
TEXT ·conwayAVX2(SB), NOSPLIT, $0-48
	MOVQ next+0(FP), DI
	MOVQ cells+8(FP), SI
	MOVQ above+16(FP), R8
	MOVQ middle+24(FP), R9
	MOVQ below+32(FP), R10
	MOVQ n+40(FP), CX
	LEAQ -32(CX*8), CX
	XORQ AX, AX

loop:
	// A register holds the ones and the twos of two sums, and both are summed alike.
	VMOVDQU (R8)(AX*2), Y0
	VMOVDQU (R9)(AX*2), Y1
	VMOVDQU (R10)(AX*2), Y2
	ADD3(Y0, Y1, Y2)
	VMOVDQU 32(R8)(AX*2), Y3
	VMOVDQU 32(R9)(AX*2), Y4
	VMOVDQU 32(R10)(AX*2), Y5
	ADD3(Y3, Y4, Y5)

	VPUNPCKLQDQ Y3, Y0, Y6 // low.ones
	VPUNPCKHQDQ Y3, Y0, Y7 // high.ones
	VPUNPCKLQDQ Y4, Y1, Y8 // low.twos
	VPUNPCKHQDQ Y4, Y1, Y9 // high.twos
	VPXOR       Y7, Y8, Y0 // twos
	VPAND       Y7, Y8, Y1
	VPXOR       Y9, Y1, Y1 // fours

	VPERMQ  SWAP_MIDDLE, (SI)(AX*1), Y2
	VPOR    Y6, Y2, Y2
	VPXOR   Y1, Y0, Y0
	VPXOR   Y1, Y6, Y6
	VPAND   Y6, Y0, Y0
	VPAND   Y2, Y0, Y0
	VPERMQ  SWAP_MIDDLE, Y0, Y0
	VMOVDQU Y0, (DI)(AX*1)
	NEXT(loop)
