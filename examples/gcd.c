// Euclid's algorithm. Before promotion `a`, `b` and `rest` live in stack slots;
// afterwards `a` and `b` are phis at the head of the loop.
unsigned gcd(unsigned a, unsigned b) {
  while (b != 0) {
    unsigned rest = a % b;
    a = b;
    b = rest;
  }
  return a;
}
