/* nests.h: the nests' data. It is unsigned, so that every legal order gives the same bits. */
constexpr int N = 1500, M = 600, L = 120, S = 100;

extern unsigned A[N][N], B[N][N], x[N], y[N];
extern unsigned P[M][M], Q[M][M], R[M][M];
extern unsigned V[L][L][L], W[L][L][L];
extern unsigned T[S][S], U[S][S];
