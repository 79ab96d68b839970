// Counts references for the generated functions that own objects, and fails on
// a leak, a use after release, or an object that is held for too long.
//
// Each variable has a twin here, which says what object it stands for without
// being a use of that.
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <vector>

namespace {
struct Object {
  Object *Child;
  long Count;
};

constexpr unsigned PoolSize = 1 << 14;
Object Pool[PoolSize];
unsigned Made;
Object *Twins[32], *Lent;

void require(bool Holds, const char *Problem) {
  if (!Holds) {
    std::fprintf(stderr, "%s\n", Problem);
    std::exit(1);
  }
}

/// The object that an address lies in. Null if it is derived from null.
Object *living(void *Address) {
  const uintptr_t Offset = uintptr_t(Address) - uintptr_t(Pool);
  Object *Found = Offset < sizeof Pool ? &Pool[Offset / sizeof *Pool] : nullptr;
  require(!Found || Found->Count > 0, "use after release");
  return Found;
}

Object *allocate(Object *Child) {
  require(Made < PoolSize, "out of objects");
  return &(Pool[Made++] = {Child, 1});
}
} // namespace

extern "C" {
void may_throw();

void look(void *Address) { living(Address); }

void retain(Object *O) {
  if (living(O))
    ++O->Count;
}

void release(Object *O) {
  if (living(O) && --O->Count == 0)
    release(O->Child);
}

Object *make(unsigned Variable) {
  return Twins[Variable] = allocate(allocate(nullptr));
}

Object *child_of(Object *O) { return living(O) ? O->Child : nullptr; }

/// Like any callee, it releases what it takes even if it throws.
Object *transform(Object *First, Object *Second, void *Borrowed,
                  unsigned Variable) {
  release(First);
  release(Second);
  look(Borrowed);
  may_throw();
  return make(Variable);
}

void copy_twin(unsigned To, unsigned From) { Twins[To] = Twins[From]; }

/// Nothing may be alive but what the variables in `Live` stand for.
void audit(uint32_t Live) {
  std::vector<bool> Needed(Made);
  for (unsigned Variable = 0; Variable <= 32; ++Variable)
    if (Variable == 32 || Live >> Variable & 1)
      for (auto *O = Variable == 32 ? Lent : Twins[Variable]; O; O = O->Child)
        Needed[O - Pool] = true;
  for (unsigned Index = 0; Index < Made; ++Index)
    require(Needed[Index] || !Pool[Index].Count, "held after its last use");
}

void drive(Object *(*Function)(Object *Owned, Object *Borrowed)) {
  Made = 0;
  for (Object *&Twin : Twins)
    Twin = nullptr;
  Lent = make(1);
  try {
    release(Function(make(0), Lent));
  } catch (int) {
  }
  release(Lent);
  for (unsigned Index = 0; Index < Made; ++Index)
    require(!Pool[Index].Count, "leak");
}
}
