// Adds functions to the module: declarations, and copies of a definition.
#include "shim.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
#include "llvm/Transforms/Utils/Cloning.h"
using namespace llvm;
using namespace ssapasses;

namespace {
struct Twins {
  LLVMValueRef Original;
  LLVMValueRef Copy;
};

/// A distinct node, such as the identifier of a local type, would lose its
/// meaning if it were copied. Only debug info has to be.
void shareMetadata(const Function &F, ValueToValueMapTy &Map) {
  SmallVector<std::pair<unsigned, MDNode *>> Attached;
  for (const Instruction &I : instructions(F)) {
    I.getAllMetadataOtherThanDebugLoc(Attached);
    for (auto [Kind, Node] : Attached)
      if (Kind != LLVMContext::MD_DIAssignID)
        Map.MD()[Node].reset(Node);
    for (Value *Operand : I.operands())
      if (auto *Wrapped = dyn_cast<MetadataAsValue>(Operand))
        if (auto *Node = dyn_cast<MDNode>(Wrapped->getMetadata()))
          Map.MD()[Node].reset(Node);
    Attached.clear();
  }
}

/// Drops all that is about the original's name, signature or way of being
/// entered, and keeps what is about its code.
void makePrivateHelper(Function &F) {
  AttributeMask Dropped;
  for (auto Kind :
       {Attribute::AllocKind, Attribute::AllocSize, Attribute::AlwaysInline,
        Attribute::InlineHint, Attribute::Hot, Attribute::JumpTable,
        Attribute::Memory, Attribute::Speculatable})
    Dropped.addAttribute(Kind);
  for (StringRef Name :
       {"alloc-family", "alloc-variant-zeroed", "modular-format", "interrupt",
        "signal", "cmse_nonsecure_entry", "wasm-export-name",
        "instrument-function-entry-inlined", "instrument-function-entry",
        "zero-call-used-regs", "patchable-function", "patchable-function-entry",
        "patchable-function-prefix", "instrument-function-exit",
        "instrument-function-exit-inlined", "vector-function-abi-variant",
        "dontcall-error", "dontcall-warn", "fentry-call"})
    Dropped.addAttribute(Name);
  F.setAttributes(AttributeList::get(
      F.getContext(),
      F.getAttributes().getFnAttrs().removeAttributes(F.getContext(), Dropped),
      {}, {}));
  F.addFnAttr(Attribute::NoInline);
  F.setLinkage(GlobalValue::InternalLinkage);
  F.setUnnamedAddr(GlobalValue::UnnamedAddr::Global);
  F.setCallingConv(CallingConv::C);
  F.setPrefixData(nullptr);
  F.setPrologueData(nullptr);
  DISubprogram *Scope = F.getSubprogram();
  F.clearMetadata();
  F.setSubprogram(Scope);
}
} // namespace

extern "C" {

LLVMValueRef ssap_global_named(LLVMValueRef F, Text Name) {
  return wrap(unwrap<Function>(F)->getParent()->getNamedValue(Name));
}

LLVMValueRef ssap_declare_procedure(LLVMValueRef F, Text Name, LLVMTypeRef Ty) {
  Module *M = unwrap<Function>(F)->getParent();
  auto *Signature = FunctionType::get(Type::getVoidTy(M->getContext()),
                                      {unwrap(Ty)}, /*isVarArg=*/false);
  return wrap(Function::Create(Signature, GlobalValue::ExternalLinkage,
                               StringRef(Name), *M));
}

/// Sends each argument and instruction with its copy. That of an
/// argument is a placeholder in the entry block.
LLVMValueRef ssap_copy_function(LLVMValueRef Ref, Text Suffix,
                                LLVMTypeRef *Parameters, size_t Count,
                                Sink<Twins> Out) {
  Function &Original = *unwrap<Function>(Ref);
  auto *Signature = FunctionType::get(Original.getReturnType(),
                                      ArrayRef(unwrap(Parameters), Count),
                                      /*isVarArg=*/false);
  // A first byte of 1 only says that the name is to be used as it is.
  const StringRef Name =
      GlobalValue::dropLLVMManglingEscape(Original.getName());
  auto *Copy = Function::Create(Signature, GlobalValue::ExternalLinkage,
                                Original.getAddressSpace(),
                                Name + StringRef(Suffix), Original.getParent());
  ValueToValueMapTy Map;
  for (Argument &Old : Original.args())
    Map[&Old] = new FreezeInst(PoisonValue::get(Old.getType()), Old.getName());
  shareMetadata(Original, Map);
  SmallVector<ReturnInst *> Returns;
  CloneFunctionInto(Copy, &Original, Map,
                    CloneFunctionChangeType::GlobalChanges, Returns);
  makePrivateHelper(*Copy);

  auto Send = [&](Value &Old) { Out({wrap(&Old), wrap(Map.lookup(&Old))}); };
  for (Argument &Old : Original.args()) {
    cast<Instruction>(Map[&Old])->insertInto(&Copy->front(),
                                             Copy->front().begin());
    Send(Old);
  }
  for (Instruction &Old : instructions(Original))
    Send(Old);
  return wrap(Copy);
}

} // extern "C"
