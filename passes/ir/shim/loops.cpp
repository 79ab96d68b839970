// LLVM's loops.
#include "shim.h"
#include "llvm/Analysis/LoopInfo.h"
using namespace llvm;
using namespace ssapasses;

extern "C" {

LoopInfo *ssap_loops(LLVMValueRef F, FunctionAnalysisManager *Analyses) {
  return &Analyses->getResult<LoopAnalysis>(*unwrap<Function>(F));
}

void ssap_loops_in_preorder(const LoopInfo *Loops, Sink<Loop *> Out) {
  for (Loop *L : Loops->getLoopsInPreorder())
    Out(L);
}

Loop *ssap_innermost_loop(const LoopInfo *Loops, LLVMBasicBlockRef B) {
  return Loops->getLoopFor(unwrap(B));
}

Loop *ssap_parent_loop(const Loop *L) { return L->getParentLoop(); }

LLVMBasicBlockRef ssap_loop_header(const Loop *L) {
  return wrap(L->getHeader());
}

bool ssap_loop_contains(const Loop *L, LLVMBasicBlockRef B) {
  return L->contains(unwrap(B));
}

LLVMBasicBlockRef ssap_only_latch(const Loop *L) {
  return wrap(L->getLoopLatch());
}

LLVMBasicBlockRef ssap_only_exiting_block(const Loop *L) {
  return wrap(L->getExitingBlock());
}

DILocation *ssap_loop_location(const Loop *L) { return L->getStartLoc().get(); }

} // extern "C"
