// Calls @f twice. The second time its call of @suspend throws.
#include <cstdint>
#include <cstdio>

static bool Throws;

extern "C" uint64_t f(uint64_t, uint64_t, uint64_t);

extern "C" void suspend() {
  if (Throws)
    throw 0;
}

int main() {
  for (int Run = 0; Run < 2; ++Run, Throws = true) {
    try {
      std::printf("%llu\n", static_cast<unsigned long long>(f(6, 3, 1000)));
    } catch (int) {
      std::puts("thrown");
    }
  }
}
