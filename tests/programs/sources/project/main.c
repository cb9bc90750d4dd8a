int launch(void);

int main(void)
{
    return launch() != 0;
}
