// Remembers the answers of a slow function, for any number of threads.

#ifndef SLOTBENCH_SUPPORT_MEMO_H
#define SLOTBENCH_SUPPORT_MEMO_H

#include "llvm/ADT/STLFunctionalExtras.h"

#include <map>
#include <mutex>

namespace slotbench {

template <typename Key, typename Value>
class Memo {
public:
  /// Calls `compute` once for each key. Threads that ask for other keys do not
  /// wait for it.
  const Value &get(const Key &key, llvm::function_ref<Value()> compute) {
    std::unique_lock lock(mutex);
    Entry &entry = entries[key];
    lock.unlock();
    std::call_once(entry.once, [&] { entry.value = compute(); });
    return entry.value;
  }

private:
  struct Entry {
    std::once_flag once;
    Value value;
  };

  std::mutex mutex;
  std::map<Key, Entry> entries;
};

} // namespace slotbench

#endif // SLOTBENCH_SUPPORT_MEMO_H
