struct Args {
    int *cells;
    int count;
};
