// What reading a module needs beyond LLVM's C API.
#include "shim.h"
#include "llvm/Bitcode/BitcodeReader.h"
#include "llvm/Support/CommandLine.h"
using namespace llvm;
using namespace ssapasses;

extern "C" {

/// Sends nothing unless the bytes are bitcode that names its producer.
void ssap_bitcode_producer(const char *Bytes, size_t Length, Sink<Text> Out) {
  const MemoryBufferRef Buffer(StringRef(Bytes, Length), "");
  if (auto Producer = expectedToOptional(getBitcodeProducerString(Buffer)))
    Out(text(*Producer));
}

void ssap_keep_debug_info_as_read() {
  const StringRef Name = "disable-auto-upgrade-debug-info";
  cl::getRegisteredOptions()[Name]->addOccurrence(0, Name, "true");
}

} // extern "C"
