/* Matrices as the tests see them. Nothing here uses the product's layouts or arithmetic. */
#include <algorithm>
#include <cstring>
#include <random>

#include "../cores/harness.h"

inline std::mt19937 dice(20260);

inline int roll(int least, int most)
{
    return least + int(dice() % (most - least + 1));
}
__host__ __aicore__ inline int up(int size, int unit)
{
    return (size + unit - 1) / unit * unit;
}

template <typename T>
constexpr bool is_nibble = std::is_same_v<T, int4b_t>;
template <typename T>
constexpr bool is_whole = is_nibble<T> || std::is_integral_v<T>;
template <typename T>
constexpr int lanes = is_nibble<T> ? 64 : 32 / sizeof(T);
template <typename T>
using Total = std::conditional_t<is_whole<T>, int32_t, float>;

// Small whole numbers, so that every order of summation gives one result.
struct Matrix {
    int rows, columns;
    std::vector<int> cells;

    Matrix(int r, int c, int least = 0, int most = 0) : rows(r), columns(c), cells(size_t(r) * c)
    {
        for (int &cell : cells)
            cell = roll(least, most);
    }

    int &operator()(int r, int c) { return cells[size_t(r) * columns + c]; }
    int operator()(int r, int c) const { return cells[size_t(r) * columns + c]; }

    Matrix transposed() const
    {
        Matrix result(columns, rows);
        for (int r = 0; r < rows; r++)
            for (int c = 0; c < columns; c++)
                result(c, r) = (*this)(r, c);
        return result;
    }

    // Strips of `width` columns, one after another, each padded to a multiple of 16 rows.
    std::vector<int> in_strips(int width) const
    {
        std::vector<int> result;
        for (int first = 0; first < columns; first += width)
            for (int r = 0; r < up(rows, 16); r++)
                for (int c = first; c < first + width; c++)
                    result.push_back(r < rows && c < columns ? (*this)(r, c) : 0);
        return result;
    }

    std::vector<int> with_pitch(int pitch) const
    {
        std::vector<int> result;
        for (int r = 0; r < rows; r++)
            for (int c = 0; c < pitch; c++)
                result.push_back(c < columns ? (*this)(r, c) : 0);
        return result;
    }
};

inline Matrix product(const Matrix &a, const Matrix &b, const Matrix *bias = nullptr)
{
    Matrix c(a.rows, b.columns);
    for (int i = 0; i < c.rows; i++)
        for (int j = 0; j < c.columns; j++) {
            c(i, j) = bias ? (*bias)(0, j) : 0;
            for (int p = 0; p < a.columns; p++)
                c(i, j) += a(i, p) * b(p, j);
        }
    return c;
}

template <typename T>
auto as(const std::vector<int> &values)
{
    if constexpr (is_nibble<T>) {
        std::vector<uint8_t> bytes((values.size() + 1) / 2);
        for (size_t i = 0; i < values.size(); i++)
            bytes[i / 2] |= (values[i] & 15) << i % 2 * 4;
        return bytes;
    } else {
        std::vector<T> result;
        for (int value : values)
            result.push_back(T(value));
        return result;
    }
}

template <typename T>
bool holds(const Array<T> &array, const std::vector<int> &expected)
{
    const auto found = array.read();
    for (size_t i = 0; i < expected.size(); i++)
        if (double(found.at(i)) != double(T(expected[i]))) {
            fprintf(stderr, "element %zu is %g, not %d\n", i, double(found[i]), expected[i]);
            return false;
        }
    return true;
}
