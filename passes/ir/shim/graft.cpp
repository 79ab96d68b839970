// Copies instructions and records from one function into another.
#include "shim.h"
#include "versions.h"
#include "llvm/Analysis/VectorUtils.h"
#include "llvm/IR/IntrinsicInst.h"
#include "llvm/IR/MDBuilder.h"
using namespace llvm;
using namespace ssapasses;

namespace {
/// The metadata of one copy of a callee.
class Graft {
  LLVMContext &Context;
  /// The call's location, and the same as the end of the new inlined-at chains.
  DILocation *Site, *Frame = nullptr;
  /// The nodes that stand for the callee's locations and distinct nodes.
  SmallDenseMap<const MDNode *, MDNode *, 32> Fresh;
  SmallVector<std::pair<unsigned, MDNode *>, 4> Inherited;

  template <typename Maker> MDNode *fresh(const MDNode *Old, Maker Make) {
    if (MDNode *Known = Fresh.lookup(Old))
      return Known;
    MDNode *New = Make();
    return Fresh[Old] = New;
  }

  /// A copy of an inlined-at chain that ends in the new frame.
  DILocation *extend(DILocation *Chain) {
    SmallVector<DILocation *> Unknown;
    for (; Chain && !Fresh.count(Chain); Chain = Chain->getInlinedAt())
      Unknown.push_back(Chain);
    DILocation *End = Chain ? cast<DILocation>(Fresh[Chain]) : Frame;
    for (DILocation *Link : reverse(Unknown))
      Fresh[Link] = End = withInlinedAt(*Link, End);
    return End;
  }

  MDNode *freshScopes(const MDNode *List) {
    MDBuilder Builder(Context);
    SmallVector<Metadata *> Scopes;
    for (const MDOperand &Operand : List->operands()) {
      const AliasScopeNode Old(cast<MDNode>(Operand));
      MDNode *Domain = fresh(Old.getDomain(), [&] {
        return Builder.createAnonymousAliasScopeDomain();
      });
      Scopes.push_back(fresh(Old.getNode(), [&] {
        return Builder.createAnonymousAliasScope(Domain, Old.getName());
      }));
    }
    return MDNode::get(Context, Scopes);
  }

  DIAssignID *freshID(const MDNode *Old) {
    return cast<DIAssignID>(
        fresh(Old, [&] { return DIAssignID::getDistinct(Context); }));
  }

public:
  /// As if the function began with a call of the one that is copied.
  explicit Graft(Function &F) : Context(F.getContext()), Site(nullptr) {
    if (DISubprogram *Scope = F.getSubprogram())
      Site = Frame = DILocation::getDistinct(Context, 0, 0, Scope);
  }

  Graft(CallBase &Call, bool KeepsFrames)
      : Context(Call.getContext()), Site(Call.getDebugLoc().get()) {
    if (DISubprogram *Scope =
            Site ? nullptr : Call.getFunction()->getSubprogram())
      Site = DILocation::get(Context, 0, 0, Scope);
    // Two calls from one place must stay two frames.
    if (Site && KeepsFrames)
      Frame =
          DILocation::getDistinct(Context, Site->getLine(), Site->getColumn(),
                                  Site->getScope(), Site->getInlinedAt());
    if (Call.hasMetadataOtherThanDebugLoc())
      for (unsigned Kind :
           {LLVMContext::MD_alias_scope, LLVMContext::MD_noalias,
            LLVMContext::MD_access_group,
            LLVMContext::MD_mem_parallel_loop_access})
        if (MDNode *Node = Call.getMetadata(Kind))
          Inherited.emplace_back(Kind, Node);
  }

  bool keepsFrames() const { return Frame; }

  DILocation *locate(DILocation *Old) {
    if (!Frame || !Old)
      return Frame ? nullptr : Site;
    // No other node can have this frame, so a search for an equal one, which
    // would take a quarter of the pass, is spared.
    return cast<DILocation>(fresh(
        Old, [&] { return withInlinedAt(*Old, extend(Old->getInlinedAt())); }));
  }

  /// A call must have a location where its function has one.
  void locate(Instruction &New, const Instruction &Old) {
    DILocation *Location = locate(Old.getDebugLoc().get());
    New.setDebugLoc(!Location && isa<CallBase>(New) ? Site : Location);
  }

  void renewMetadata(Instruction &I) {
    SmallVector<std::pair<unsigned, MDNode *>> Attached;
    if (I.hasMetadataOtherThanDebugLoc())
      I.getAllMetadataOtherThanDebugLoc(Attached);
    for (auto [Kind, Node] : Attached) {
      if (Kind == LLVMContext::MD_alias_scope ||
          Kind == LLVMContext::MD_noalias)
        I.setMetadata(Kind, freshScopes(Node));
      else if (Kind == LLVMContext::MD_DIAssignID)
        I.setMetadata(Kind, Frame ? freshID(Node) : nullptr);
      else if (Kind == LLVMContext::MD_memprof ||
               Kind == LLVMContext::MD_callsite)
        I.setMetadata(Kind, nullptr);
      else if (Kind == LLVMContext::MD_loop)
        I.setMetadata(Kind, fresh(Node, [&] {
                        updateLoopMetadataDebugLocations(
                            I, [&](Metadata *Part) -> Metadata * {
                              auto *Location =
                                  dyn_cast_if_present<DILocation>(Part);
                              return Location ? locate(Location) : Part;
                            });
                        return I.getMetadata(LLVMContext::MD_loop);
                      }));
    }
    if (auto *Declaration = dyn_cast<NoAliasScopeDeclInst>(&I))
      Declaration->setScopeList(freshScopes(Declaration->getScopeList()));
    if (!Inherited.empty() && I.mayReadOrWriteMemory())
      for (auto [Kind, Node] : Inherited)
        I.setMetadata(Kind,
                      Kind == LLVMContext::MD_access_group
                          ? uniteAccessGroups(I.getMetadata(Kind), Node)
                          : MDNode::concatenate(I.getMetadata(Kind), Node));
  }

  DbgRecord *copy(const DbgRecord &Old, Sink<LLVMValueRef *> Edit) {
    DILocation *Location = locate(Old.getDebugLoc().get());
    if (const auto *Label = dyn_cast<DbgLabelRecord>(&Old))
      return new DbgLabelRecord(Label->getLabel(), DebugLoc(Location));
    auto Mapped = [&](Metadata *Operand) -> Metadata * {
      auto One = [&](ValueAsMetadata *Wrapped) {
        LLVMValueRef V = wrap(Wrapped->getValue());
        Edit(&V);
        return ValueAsMetadata::get(unwrap(V));
      };
      if (auto *List = dyn_cast<DIArgList>(Operand))
        return DIArgList::get(Context,
                              to_vector(map_range(List->getArgs(), One)));
      auto *Wrapped = dyn_cast<ValueAsMetadata>(Operand);
      return Wrapped ? One(Wrapped) : Operand;
    };
    const auto &Record = cast<DbgVariableRecord>(Old);
    Metadata *Held = Mapped(Record.getRawLocation());
    if (!Record.isDbgAssign())
      return new DbgVariableRecord(Held, Record.getVariable(),
                                   Record.getExpression(), Location,
                                   Record.getType());
    return new DbgVariableRecord(
        Held, Record.getVariable(), Record.getExpression(),
        freshID(Record.getAssignID()), Mapped(Record.getRawAddress()),
        Record.getAddressExpression(), Location);
  }
};

void insertBefore(Instruction *New, LLVMValueRef Before) {
  auto *Next = unwrap<Instruction>(Before);
  New->insertBefore(*Next->getParent(), Next->getIterator());
}
} // namespace

extern "C" {

void *ssap_start_graft(LLVMValueRef Call, bool KeepsFrames) {
  return new Graft(*unwrap<CallBase>(Call), KeepsFrames);
}

void *ssap_start_helper_graft(LLVMValueRef F) {
  return new Graft(*unwrap<Function>(F));
}

void ssap_end_graft(void *Ref) { delete static_cast<Graft *>(Ref); }

LLVMValueRef ssap_graft_instruction(void *Ref, LLVMValueRef Original,
                                    LLVMValueRef Before) {
  auto &Into = *static_cast<Graft *>(Ref);
  const auto &Old = *unwrap<Instruction>(Original);
  Instruction *New = Old.clone();
  insertBefore(New, Before);
  if (Old.hasName())
    New->setName(Old.getName());
  Into.locate(*New, Old);
  Into.renewMetadata(*New);
  return wrap(New);
}

void ssap_graft_jump(void *Ref, LLVMValueRef Original, LLVMBasicBlockRef Target,
                     LLVMValueRef Before) {
  auto &Into = *static_cast<Graft *>(Ref);
  const auto &Old = *unwrap<Instruction>(Original);
  Instruction *New = JumpInst::Create(unwrap(Target));
  insertBefore(New, Before);
  Into.locate(*New, Old);
  if (Old.getNumSuccessors() == 1) {
    New->copyMetadata(Old, {LLVMContext::MD_loop});
    Into.renewMetadata(*New);
  }
}

/// Hands `Edit` the place of each value that a record refers to.
void ssap_graft_records(void *Ref, LLVMValueRef Original, LLVMValueRef Before,
                        Sink<LLVMValueRef *> Edit) {
  auto &Into = *static_cast<Graft *>(Ref);
  auto *Next = unwrap<Instruction>(Before);
  if (Into.keepsFrames())
    for (const DbgRecord &Old :
         unwrap<Instruction>(Original)->getDbgRecordRange())
      Next->getParent()->createMarker(Next)->insertDbgRecord(
          Into.copy(Old, Edit), /*InsertAtHead=*/false);
}

} // extern "C"
