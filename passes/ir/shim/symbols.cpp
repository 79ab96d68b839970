// Adds functions to the module: declarations, and helpers of a definition.
#include "shim.h"
#include "llvm/IR/AttributeMask.h"
#include "llvm/IR/DebugInfoMetadata.h"
#include "llvm/IR/Instructions.h"
#include "llvm/IR/Module.h"
using namespace llvm;
using namespace ssapasses;

namespace {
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
}

/// Gives a helper a frame of its own, into which code can be inlined.
void describe(Function &Helper, const DISubprogram &Original) {
  // A DIBuilder would copy the unit's lists for each helper.
  LLVMContext &Context = Helper.getContext();
  DIFile *File = Original.getFile();
  auto *Type = DISubroutineType::get(Context, DINode::FlagZero, /*CC=*/0,
                                     MDTuple::get(Context, {}));
  Helper.setSubprogram(DISubprogram::getDistinct(
      Context, File, Helper.getName(), /*LinkageName=*/"", File,
      Original.getLine(), Type, Original.getScopeLine(),
      /*ContainingType=*/nullptr, /*VirtualIndex=*/0, /*ThisAdjustment=*/0,
      DINode::FlagArtificial,
      DISubprogram::toSPFlags(/*IsLocalToUnit=*/true, /*IsDefinition=*/true,
                              Original.isOptimized()),
      Original.getUnit()));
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

LLVMValueRef ssap_add_helper(LLVMValueRef Ref, Text Suffix,
                             LLVMTypeRef *Parameters, size_t Count) {
  Function &Original = *unwrap<Function>(Ref);
  auto *Signature = FunctionType::get(Original.getReturnType(),
                                      ArrayRef(unwrap(Parameters), Count),
                                      /*isVarArg=*/false);
  // A first byte of 1 only says that the name is to be used as it is.
  const StringRef Name =
      GlobalValue::dropLLVMManglingEscape(Original.getName());
  auto *Helper = Function::Create(
      Signature, GlobalValue::ExternalLinkage, Original.getAddressSpace(),
      Name + StringRef(Suffix), Original.getParent());
  Helper->copyAttributesFrom(&Original);
  makePrivateHelper(*Helper);
  if (const DISubprogram *Scope = Original.getSubprogram())
    describe(*Helper, *Scope);
  LLVMContext &Context = Helper->getContext();
  new UnreachableInst(Context, BasicBlock::Create(Context, "", Helper));
  return wrap(Helper);
}

} // extern "C"
