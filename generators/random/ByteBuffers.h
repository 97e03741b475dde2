// The byte buffers of random programs: `llvm.alloca`s that are accessed by
// ranges of bytes.
//
// Each buffer has a fixed set of readable bytes, which hold defined values
// between any two statements. The other bytes may be unwritten or poison. They
// are loaded and copied too, but never reach the program's result. A statement
// that makes readable bytes undefined ends by writing them again.

#ifndef SLOTBENCH_GENERATORS_RANDOM_BYTEBUFFERS_H
#define SLOTBENCH_GENERATORS_RANDOM_BYTEBUFFERS_H

#include "generators/random/Feature.h"

#include <deque>

namespace slotbench::gen {

class ByteBuffers final : public Feature {
public:
  explicit ByteBuffers(RandomProgram &host);

  void beginFunction() override;
  void writeStatement() override;
  size_t countVariables() const override { return buffers.size(); }
  void endVariables(size_t count) override;

private:
  /// A set of a buffer's bytes, in which bit `i` stands for byte `i`.
  using ByteSet = uint64_t;
  static constexpr unsigned kMaxSize = 48;

  /// How a buffer is accessed. The first two need no splitting.
  enum class Style : uint8_t {
    Whole,  ///< As its declared type.
    Prefix, ///< As any type, at offset 0.
    Fields, ///< By its declared fields.
    Union,  ///< As any type, at any offset.
  };

  struct Buffer {
    const TypeLayout *layout;
    Style style;
    unsigned alignment;
    /// `allocation` is the result of the `llvm.alloca`, and `address` is the
    /// same cast to `!llvm.ptr`.
    Value allocation, address;
    ByteSet readable;
    bool hasMarkers;
    /// Whether the buffer may get accesses that prevent its promotion.
    bool mayBeUnpromotable;
  };

  /// A scalar or a vector in a buffer.
  struct Part {
    Type type;
    unsigned offset = 0;
    /// Set if the part is a declared field.
    const Field *field = nullptr;
  };

  static ByteSet bytesAt(unsigned offset, unsigned size) {
    return ((ByteSet(1) << size) - 1) << offset;
  }
  ByteSet bytesOf(const Part &part) const {
    return bytesAt(part.offset, target.sizeOf(part.type));
  }
  bool isReadable(const Buffer &buffer, const Part &part) const {
    return (bytesOf(part) & ~buffer.readable) == 0;
  }
  static unsigned alignmentAt(const Buffer &buffer, unsigned offset) {
    return llvm::MinAlign(buffer.alignment, offset);
  }

  // ByteBufferParts.cpp: the choice of types and parts, and single accesses.
  Type pickAccessType(unsigned maxSize);
  TypeLayout pickAggregate(unsigned depth);
  ByteSet pickReadableBytes(const TypeLayout &layout, Style style);
  Part pickPart(const Buffer &buffer);
  std::optional<Part> pickReadablePart(const Buffer &buffer);
  unsigned pickOffset(const Buffer &buffer, unsigned size);
  Value addBytes(Value pointer, int offset);
  Value addressOfField(const Buffer &buffer, const Field &field);
  Value addressOf(const Buffer &buffer, const Part &part);
  Value loadAt(Value pointer, Type type, unsigned alignment);
  void storeAt(Value value, Value pointer, unsigned alignment);
  Value extractField(Value whole, const Field &field);
  Value insertField(Value whole, Value value, const Field &field);
  Value load(const Buffer &buffer, const Part &part);
  void store(Value value, const Buffer &buffer, const Part &part);
  /// Writes defined values to the readable bytes among `clobbered`.
  void repair(const Buffer &buffer, ByteSet clobbered);
  void copy(const Buffer &to, unsigned toOffset, const Buffer &from,
            unsigned fromOffset, unsigned size);

  // ByteBuffers.cpp: the statements.
  void declare();
  void read();
  void readBitField();
  void write();
  void writePoison();
  void movePart();
  void moveWhole();
  void fill();
  void copyBytes();
  void chooseAddress();
  void holdAddress();
  void keepInMemory();
  void restartLifetime();

  const Target &target;
  std::vector<void (ByteBuffers::*)()> statements;
  /// Whether every buffer of this program can be promoted without splitting.
  bool hasOnlySlots;
  bool hasPoison;
  bool hasPointers;
  std::deque<TypeLayout> layouts;
  std::vector<Buffer> buffers;
};

} // namespace slotbench::gen

#endif // SLOTBENCH_GENERATORS_RANDOM_BYTEBUFFERS_H
