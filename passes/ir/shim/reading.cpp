// Reads modules.
#include "shim.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/IR/Module.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/SourceMgr.h"
using namespace llvm;
using namespace ssapasses;

extern "C" {

/// Sends nothing unless the bytes are bitcode that names its producer.
void ssap_bitcode_producer(const char *Bytes, size_t Length, Sink<Text> Out) {
  const MemoryBufferRef Buffer(StringRef(Bytes, Length), "");
  if (auto Producer = expectedToOptional(getBitcodeProducerString(Buffer)))
    Out(text(*Producer));
}

/// Null, with a message to `OnError`, if the bytes do not parse.
LLVMModuleRef ssap_parse(LLVMContextRef Context, Text Name, const char *Bytes,
                         size_t Length, Sink<Text> OnError) {
  // The lexer reads a NUL beyond the end, which a copy has.
  const auto Buffer =
      MemoryBuffer::getMemBufferCopy({Bytes, Length}, StringRef(Name));
  SMDiagnostic Problem;
  if (auto M = parseIR(*Buffer, Problem, *unwrap(Context)))
    return wrap(M.release());
  std::string Message;
  raw_string_ostream Stream(Message);
  Problem.print(/*ProgName=*/nullptr, Stream, /*ShowColors=*/false);
  OnError(text(Message));
  return nullptr;
}

void ssap_keep_debug_info_as_read() {
  const StringRef Name = "disable-auto-upgrade-debug-info";
  cl::getRegisteredOptions()[Name]->addOccurrence(0, Name, "true");
}

} // extern "C"
