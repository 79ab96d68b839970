// `sum` is promoted. `count` and `range` stay in memory, and
// `ssapasses explain` says why.
struct range {
  int low, high;
};
int read_count(int *count);

int total(void) {
  int count, sum = 0;
  struct range range;
  range.high = read_count(&count);
  while (count-- > 0)
    sum += range.high;
  return sum;
}
