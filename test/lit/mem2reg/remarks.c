// Remarks with source names and lines, through clang and opt.
// RUN: clang -O1 -g -fpass-plugin=%plugin -Rpass=mem2reg-rs -Rpass-missed=mem2reg-rs \
// RUN:   -fno-caret-diagnostics -c %s -o %t.o 2>&1 | FileCheck %s
// RUN: clang -O0 -Xclang -disable-O0-optnone -g -c -emit-llvm %s -o %t.bc
// RUN: %opt -passes=mem2reg-rs -pass-remarks=mem2reg-rs -pass-remarks-missed=mem2reg-rs \
// RUN:   -pass-remarks-output=%t.yaml -disable-output %t.bc 2>&1 | FileCheck %s
// RUN: FileCheck %s --check-prefix=YAML < %t.yaml
// RUN: %opt -passes=mem2reg-rs -pass-remarks=other -disable-output %t.bc 2>&1 | count 0
// RUN: clang -O0 -Xclang -disable-O0-optnone -fpass-plugin=%plugin -Rpass=mem2reg-rs -c %s -o %t.o 2>&1 | count 0

struct pair {
  int a, b;
};
void take(int *);
int *saved;

// CHECK: remarks.c:[[@LINE+1]]:{{.*}} promoted 4 slots (1 dead, 1 single store, 1 single block, 1 general) with 1 phi
int paths(int once) {
  int dead, local = 1, general;
  local = 2;
  if (once)
    general = 1;
  else
    general = 2;
  return general;
}

// YAML:      --- !Missed
// YAML-NEXT: Pass: mem2reg-rs
// YAML-NEXT: Name: PassedToCall
// YAML:      - Variable: passed
// YAML:      - Callee: take
// YAML:      - Instruction: call
// YAML-NEXT:   DebugLoc:
void escapes(void (*indirect)(int *)) {
  int passed, handed, stored, compared;
  // CHECK: remarks.c:[[@LINE+1]]:3: {{.*}}'passed' stays in memory: its address is passed to 'take' (call at line [[@LINE+1]])
  take(&passed);
  take(&passed);
  // CHECK: 'handed' stays in memory: its address is passed to an indirect callee or inline assembly (call at line [[@LINE+1]])
  indirect(&handed);
  // CHECK: 'stored' stays in memory: its address is stored (store at line [[@LINE+1]])
  saved = &stored;
  // CHECK: 'compared' stays in memory: its address is used as a value (icmp at line [[@LINE+1]])
  if (saved == &compared)
    saved = 0;
}

int accesses(int i, struct pair *from) {
  volatile int shared;
  int punned = i;
  struct pair fields, copied, leaks;
  int indexed[4];
  // CHECK: 'shared' stays in memory: it has a volatile access (store at line [[@LINE+1]])
  shared = 1;
  // CHECK: 'punned' stays in memory: it is allocated as i32 but accessed as i8 (store at line [[@LINE+1]]); run sroa first
  *(char *)&punned = 0;
  // CHECK: 'fields' stays in memory: it is accessed by field, or through a cast (getelementptr at line [[@LINE+1]]); run sroa first
  fields.b = 1;
  // CHECK: 'copied' stays in memory: it is accessed as bytes by 'llvm.memcpy{{.*}}' (call at line [[@LINE+1]]); run sroa first
  copied = *from;
  // sroa would not help with these two.
  // CHECK: 'leaks' stays in memory: its address is passed to 'take' (call at line [[@LINE+1]]){{( \[|$)}}
  take(&leaks.b);
  // CHECK: 'indexed' stays in memory: it is indexed by a value that is not constant (getelementptr at line [[@LINE+1]]){{( \[|$)}}
  return indexed[i];
}
