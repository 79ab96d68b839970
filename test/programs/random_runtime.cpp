// Runs the generated functions along pseudo-random paths, and prints for each
// a checksum of the values that it read.
#include <csetjmp>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

namespace {
std::jmp_buf OutOfFuel;
uint64_t State, Checksum, Reads;
unsigned Fuel, Current;
} // namespace

extern "C" {
extern void (*const functions[])(uint32_t, uint32_t);

uint32_t choose() {
  if (Fuel-- == 0)
    std::longjmp(OutOfFuel, 1);
  State = State * 6364136223846793005 + 1442695040888963407;
  return State >> 40;
}

void may_throw() {
  if (choose() % 3 == 0)
    throw 0;
}

/// `Expected` comes from a copy of the variable that no pass can promote.
void observe(uint64_t Read, uint64_t Expected) {
  if (Read != Expected) {
    std::fprintf(stderr, "function %u read %llu for %llu\n", Current,
                 static_cast<unsigned long long>(Read),
                 static_cast<unsigned long long>(Expected));
    std::exit(1);
  }
  Checksum = Checksum * 31 + Read;
  ++Reads;
}
}

int main() {
  for (; functions[Current]; ++Current) {
    for (volatile unsigned Path = 0; Path < 20; Path = Path + 1) {
      Fuel = 200;
      if (!setjmp(OutOfFuel))
        functions[Current](Path, Current);
    }
    std::printf("%llx\n", static_cast<unsigned long long>(Checksum));
  }
  std::printf("%llu\n", static_cast<unsigned long long>(Reads));
}
