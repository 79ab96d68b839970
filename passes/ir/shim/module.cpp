// Reads a module's functions, aliases and annotations.
#include "llvm/IR/Module.h"
#include "shim.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/Constants.h"
#include "llvm/IR/InstrTypes.h"
#include "llvm/IR/PassManager.h"
using namespace llvm;
using namespace ssapasses;

namespace {
constexpr StringLiteral Annotations = "llvm.global.annotations";

struct Annotation {
  LLVMValueRef Function;
  Text Words;
};

/// Whether a user is a row of the table of annotations, and nothing else.
bool isAnnotation(const User *Row) {
  if (!isa<ConstantStruct>(Row) || !Row->hasOneUser() ||
      !Row->user_back()->hasOneUser())
    return false;
  const auto *Table = dyn_cast<GlobalVariable>(Row->user_back()->user_back());
  return Table && Table->getName() == Annotations;
}
} // namespace

extern "C" {

void ssap_functions(LLVMModuleRef M, Sink<LLVMValueRef> Out) {
  for (Function &F : *unwrap(M))
    Out(wrap(&F));
}

void ssap_aliases(LLVMModuleRef M, Sink<LLVMValueRef> Out) {
  for (GlobalAlias &Alias : unwrap(M)->aliases())
    Out(wrap(&Alias));
}

/// Printed IR numbers these before the functions that have no name.
size_t ssap_unnamed_non_functions(LLVMModuleRef M) {
  return count_if(unwrap(M)->global_values(), [](const GlobalValue &Global) {
    return !Global.hasName() && !isa<Function>(Global);
  });
}

void ssap_annotations(LLVMModuleRef M, Sink<Annotation> Out) {
  const GlobalVariable *Table = unwrap(M)->getNamedGlobal(Annotations);
  if (!Table || !Table->hasInitializer())
    return;
  for (const Value *Entry : Table->getInitializer()->operands()) {
    const auto *Row = dyn_cast<ConstantStruct>(Entry);
    if (!Row || Row->getNumOperands() < 2)
      continue;
    const Value *Subject = Row->getOperand(0)->stripPointerCastsAndAliases();
    StringRef Words;
    if (isa<Function>(Subject) &&
        Row->getOperand(1)->getType()->isPointerTy() &&
        getConstantStringInfo(Row->getOperand(1), Words))
      Out({wrap(Subject), text(Words)});
  }
}

/// Null unless the value is a function or an alias, or a cast of one.
LLVMValueRef ssap_as_symbol(LLVMValueRef Ref) {
  const Value *V = unwrap(Ref);
  if (isa<Constant>(V))
    V = V->stripPointerCasts();
  return isa<Function, GlobalAlias>(V) ? wrap(V) : nullptr;
}

/// Null for an alias of anything but the start of a function.
LLVMValueRef ssap_function_behind(LLVMValueRef Symbol) {
  return wrap(
      dyn_cast<Function>(unwrap(Symbol)->stripPointerCastsAndAliases()));
}

bool ssap_is_declaration(LLVMValueRef Symbol) {
  return unwrap<GlobalValue>(Symbol)->isDeclaration();
}

bool ssap_is_intrinsic(LLVMValueRef Symbol) {
  const auto *F = dyn_cast<Function>(unwrap(Symbol));
  return F && F->isIntrinsic();
}

bool ssap_has_local_linkage(LLVMValueRef Symbol) {
  return unwrap<GlobalValue>(Symbol)->hasLocalLinkage();
}

bool ssap_is_interposable(LLVMValueRef Symbol) {
  return unwrap<GlobalValue>(Symbol)->isInterposable();
}

/// LLVM's own query counts annotations and aliases.
bool ssap_is_address_taken(LLVMValueRef Symbol) {
  return any_of(unwrap(Symbol)->uses(), [](const Use &U) {
    const auto *Call = dyn_cast<CallBase>(U.getUser());
    return Call ? !Call->isCallee(&U)
                : !isa<GlobalAlias>(U.getUser()) && !isAnnotation(U.getUser());
  });
}

bool ssap_is_available_externally(LLVMValueRef Symbol) {
  return unwrap<GlobalValue>(Symbol)->hasAvailableExternallyLinkage();
}

bool ssap_has_ordinary_convention(LLVMValueRef Symbol) {
  const auto *F = dyn_cast<Function>(unwrap(Symbol));
  return F &&
         is_contained({CallingConv::C, CallingConv::Fast, CallingConv::Cold,
                       CallingConv::Swift, CallingConv::Win64,
                       CallingConv::X86_64_SysV, CallingConv::X86_StdCall,
                       CallingConv::X86_FastCall, CallingConv::X86_ThisCall,
                       CallingConv::ARM_AAPCS, CallingConv::ARM_AAPCS_VFP},
                      F->getCallingConv());
}

/// Null if this is no function, or has no such parameter.
LLVMTypeRef ssap_parameter_type(LLVMValueRef Symbol, unsigned Index) {
  const auto *F = dyn_cast<Function>(unwrap(Symbol));
  return F && Index < F->arg_size()
             ? wrap(F->getFunctionType()->getParamType(Index))
             : nullptr;
}

bool ssap_is_unsplit_coroutine(LLVMValueRef Symbol) {
  const auto *F = dyn_cast<Function>(unwrap(Symbol));
  return F && F->isPresplitCoroutine();
}

bool ssap_is_nocallback(LLVMValueRef Symbol) {
  const auto *F = dyn_cast<Function>(unwrap(Symbol));
  return F && F->hasFnAttribute(Attribute::NoCallback);
}

bool ssap_shares_comdat_with_local(LLVMValueRef Symbol) {
  const Comdat *Group = unwrap<GlobalValue>(Symbol)->getComdat();
  return Group && any_of(Group->getUsers(), [&](const GlobalObject *Member) {
           return Member != unwrap(Symbol) && Member->hasLocalLinkage();
         });
}

/// Stops and fails at one that something else than these still uses.
bool ssap_delete_functions(const LLVMValueRef *Refs, size_t Count,
                           FunctionAnalysisManager *Analyses) {
  for (LLVMValueRef Ref : ArrayRef(Refs, Count)) {
    Function &F = *unwrap<Function>(Ref);
    Analyses->clear(F, F.getName());
    F.dropAllReferences();
  }
  return all_of(ArrayRef(Refs, Count), [](LLVMValueRef Ref) {
    return unwrap(Ref)->use_empty() &&
           (unwrap<Function>(Ref)->eraseFromParent(), true);
  });
}

} // extern "C"
