// Spells names and types as printed IR does.
#include "shim.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/IR/IRPrintingPasses.h"
#include "llvm/IR/Type.h"
#include "llvm/IR/Value.h"
using namespace llvm;
using namespace ssapasses;

extern "C" {

void ssap_print_type(LLVMTypeRef Ty, Sink<Text> Out) {
  SmallString<64> Printed;
  raw_svector_ostream Stream(Printed);
  unwrap(Ty)->print(Stream, /*IsForDebug=*/false, /*NoDetails=*/true);
  Out(text(Printed));
}

/// Sends nothing for a value without a name.
void ssap_print_name(LLVMValueRef V, Sink<Text> Out) {
  if (!unwrap(V)->hasName())
    return;
  SmallString<64> Printed;
  raw_svector_ostream Stream(Printed);
  printLLVMNameWithoutPrefix(Stream, unwrap(V)->getName());
  Out(text(Printed));
}

bool ssap_takes_number(LLVMValueRef V) {
  return !unwrap(V)->hasName() && !unwrap(V)->getType()->isVoidTy();
}

void ssap_print_value(LLVMValueRef V, Sink<Text> Out) {
  SmallString<64> Printed;
  raw_svector_ostream Stream(Printed);
  unwrap(V)->print(Stream);
  Out(text(Printed));
}

} // extern "C"
