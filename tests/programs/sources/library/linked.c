/* Calls two libraries that it is linked with. */
#include <stdio.h>

int twice(int value);
int thrice(int value);

int main(void)
{
    printf("%d\n", twice(7));
    printf("%d\n", thrice(7));
    return 0;
}
