// Small static `memref`s, accessed by element and as vectors, directly and
// through views. Every element is defined between any two statements.

#include "generators/random/Feature.h"

#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace slotbench::gen {
namespace {

using Numbers = SmallVector<unsigned, 2>;

/// A buffer, or a view of one.
struct View {
  unsigned id = 0, bufferId = 0;
  Type element;
  /// The view's shape and strides, in one or two dimensions.
  Numbers shape, strides;
  /// The offset of a subview, whose type states its layout. Unset for any other
  /// view.
  std::optional<unsigned> offset;
};

std::string spell(ArrayRef<unsigned> numbers, StringRef separator = ", ") {
  return join(map_range(numbers, [](unsigned each) { return utostr(each); }),
              separator);
}

std::string typeOf(const View &view) {
  std::string layout;
  if (view.offset)
    layout = formatv(", strided<[{0}], offset: {1}>", spell(view.strides),
                     *view.offset);
  return formatv("memref<{0}x{1}{2}>", spell(view.shape, "x"), view.element,
                 layout);
}

std::string vectorOf(ArrayRef<unsigned> shape, Type element) {
  return formatv("vector<{0}x{1}>", spell(shape, "x"), element);
}

class MemRefBuffers final : public Feature {
public:
  explicit MemRefBuffers(RandomProgram &host);

  void writeStatement() override {
    if (buffers.empty())
      declare();
    (this->*random.pick(statements))();
  }
  size_t countVariables() const override { return buffers.size(); }
  void endVariables(size_t count) override;

private:
  View takeSubview(const View &source, const Numbers &offsets,
                   const Numbers &sizes, const Numbers &steps, bool dropsRow);
  View pickView();
  Numbers pickIndices(ArrayRef<unsigned> shape);
  /// Writes `indices` as constants, and returns text such as `%view[%one,
  /// %two]`.
  std::string subscript(const View &view, ArrayRef<unsigned> indices);
  Value load(const View &view, ArrayRef<unsigned> indices);
  void store(Value value, const View &view, ArrayRef<unsigned> indices);
  void storeAll(const View &view);
  Value makeVector(ArrayRef<unsigned> shape, Type element);

  void declare();
  void read();
  void write();
  void writePoison();
  void accessAsVector();
  void copy();
  void indexByValue();

  std::vector<void (MemRefBuffers::*)()> statements;
  bool hasViews;
  /// Whether each buffer has one element, and so needs no splitting.
  bool hasOnlySlots;
  std::vector<View> buffers;
};

MemRefBuffers::MemRefBuffers(RandomProgram &host)
    : Feature(host), hasViews(random.oneIn(3)), hasOnlySlots(random.oneIn(4)) {
  statements = {&MemRefBuffers::declare, &MemRefBuffers::read,
                &MemRefBuffers::read, &MemRefBuffers::write,
                &MemRefBuffers::write};
  for (auto statement :
       {&MemRefBuffers::writePoison, &MemRefBuffers::accessAsVector,
        &MemRefBuffers::copy, &MemRefBuffers::indexByValue})
    if (random.oneIn(3))
      statements.insert(statements.end(), 1 + random.below(3), statement);
}

void MemRefBuffers::endVariables(size_t count) {
  for (const View &buffer : drop_begin(buffers, count))
    for (int reads = 0; reads < 2; ++reads)
      host.observe(load(buffer, pickIndices(buffer.shape)));
  buffers.resize(count);
}

View MemRefBuffers::takeSubview(const View &source, const Numbers &offsets,
                                const Numbers &sizes, const Numbers &steps,
                                bool dropsRow) {
  View view = source;
  view.shape = sizes;
  view.offset = source.offset.value_or(0);
  for (auto [offset, step, stride] : zip(offsets, steps, view.strides)) {
    *view.offset += offset * stride;
    stride *= step;
  }
  if (dropsRow) {
    view.shape.erase(view.shape.begin());
    view.strides.erase(view.strides.begin());
  }
  view.id = program
                .op({}, "memref.subview ", Slot{source.id}, '[', spell(offsets),
                    "] [", spell(sizes), "] [", spell(steps),
                    "] : ", typeOf(source), " to ", typeOf(view))
                .id;
  return view;
}

View MemRefBuffers::pickView() {
  View view = pickRecent(buffers);
  for (int depth = 0; hasViews && depth < 2 && random.oneIn(2); ++depth) {
    Numbers offsets = pickIndices(view.shape), sizes, steps;
    for (auto [size, offset] : zip(view.shape, offsets)) {
      steps.push_back(random.oneIn(4) ? 2 : 1);
      sizes.push_back(1 +
                      random.below(divideCeil(size - offset, steps.back())));
    }
    bool dropsRow = sizes.size() == 2 && sizes[0] == 1 && sizes[1] != 1;
    view = takeSubview(view, offsets, sizes, steps, dropsRow);
  }
  return view;
}

Numbers MemRefBuffers::pickIndices(ArrayRef<unsigned> shape) {
  Numbers indices;
  for (unsigned size : shape)
    indices.push_back(random.below(size));
  return indices;
}

std::string MemRefBuffers::subscript(const View &view,
                                     ArrayRef<unsigned> indices) {
  SmallVector<std::string> values;
  for (unsigned index : indices)
    values.push_back(formatv("{0}", program.constant(index, indexType)));
  return formatv("%{0}[{1}]", view.id, join(values, ", "));
}

Value MemRefBuffers::load(const View &view, ArrayRef<unsigned> indices) {
  if (random.oneIn(4))
    return program.op(view.element, "affine.load ", Slot{view.id}, '[',
                      spell(indices), "] : ", typeOf(view));
  StringRef name = random.oneIn(6) ? "affine.load " : "memref.load ";
  return program.op(view.element, name, subscript(view, indices), " : ",
                    typeOf(view));
}

void MemRefBuffers::store(Value value, const View &view,
                          ArrayRef<unsigned> indices) {
  if (random.oneIn(4))
    return program.line("affine.store ", value, ", ", Slot{view.id}, '[',
                        spell(indices), "] : ", typeOf(view));
  StringRef name = random.oneIn(6) ? "affine.store " : "memref.store ";
  program.line(name, value, ", ", subscript(view, indices), " : ",
               typeOf(view));
}

void MemRefBuffers::storeAll(const View &view) {
  bool hasRows = view.shape.size() == 2;
  for (unsigned row = 0; row < (hasRows ? view.shape[0] : 1); ++row)
    for (unsigned column = 0; column < view.shape.back(); ++column)
      store(host.pickValue(view.element), view,
            hasRows ? Numbers{row, column} : Numbers{column});
}

/// Returns a vector of random elements. The `type` of the returned `Value` is
/// empty, since nothing would own the type's text.
Value MemRefBuffers::makeVector(ArrayRef<unsigned> shape, Type element) {
  std::string type = vectorOf(shape, element);
  Value vector = program.op({}, "vector.broadcast ", host.pickValue(element),
                            " : ", element, " to ", type);
  for (int changes = 0; changes < 2; ++changes) {
    Value lane = host.pickValue(element);
    vector =
        program.op({}, "vector.insert ", lane, ", ", vector, '[',
                   spell(pickIndices(shape)), "] : ", element, " into ", type);
  }
  return vector;
}

void MemRefBuffers::declare() {
  View buffer;
  if (!buffers.empty() && random.oneIn(2)) {
    buffer = pickRecent(buffers);
  } else {
    buffer.element = random.pick(ArrayRef({i32, i32, i8, i64, f32}));
    unsigned columns = hasOnlySlots ? 1 : 1 + random.below(4);
    buffer.shape = {columns};
    buffer.strides = {1};
    if (random.oneIn(3)) {
      buffer.shape = {hasOnlySlots ? 1U : 2U, columns};
      buffer.strides = {columns, 1};
    }
  }
  buffer.id = buffer.bufferId =
      program.op({}, "memref.alloca() : ", typeOf(buffer)).id;
  storeAll(buffer);
  buffers.push_back(buffer);
}

void MemRefBuffers::read() {
  View view = pickView();
  host.observeAndKeep(load(view, pickIndices(view.shape)));
}

void MemRefBuffers::write() {
  View view = pickView();
  Value value = host.pickValue(view.element);
  store(value, view, pickIndices(view.shape));
}

/// Stores poison to one element, reads another element, and then overwrites the
/// poison.
void MemRefBuffers::writePoison() {
  View view = pickView();
  Numbers clobbered = pickIndices(view.shape), other = pickIndices(view.shape);
  store(program.op(view.element, "ub.poison : ", view.element), view,
        clobbered);
  if (other != clobbered)
    host.observeAndKeep(load(view, other));
  store(host.pickValue(view.element), view, clobbered);
}

/// Accesses a whole view, or a piece of a row, as a vector. A `vector.transfer`
/// may run past the row's end.
void MemRefBuffers::accessAsVector() {
  View view = pickView();
  if (view.strides.back() != 1)
    return;
  Numbers start(view.shape.size(), 0), shape = view.shape;
  bool isInBounds = true;
  if (random.oneIn(2)) {
    start = pickIndices(view.shape);
    unsigned rest = view.shape.back() - start.back();
    isInBounds = !random.oneIn(4);
    shape = {isInBounds ? 1 + unsigned(random.below(rest)) : rest + 1};
  }
  bool isTransfer = !isInBounds || shape.size() == 2 || !random.oneIn(3);
  std::string type = vectorOf(shape, view.element), memref = typeOf(view);
  std::string place = subscript(view, start);
  StringRef bounds = !isInBounds         ? ""
                     : shape.size() == 1 ? " {in_bounds = [true]}"
                                         : " {in_bounds = [true, true]}";
  uint64_t choice = random.below(3);
  if (choice != 0 && isTransfer)
    program.line("vector.transfer_write ", makeVector(shape, view.element),
                 ", ", place, bounds, " : ", type, ", ", memref);
  else if (choice != 0)
    program.line("vector.store ", makeVector(shape, view.element), ", ", place,
                 " : ", memref, ", ", type);
  if (choice == 1)
    return;
  Value vector = isTransfer ? program.op({}, "vector.transfer_read ", place,
                                         ", ", host.pickValue(view.element),
                                         bounds, " : ", memref, ", ", type)
                            : program.op({}, "vector.load ", place, " : ",
                                         memref, ", ", type);
  for (int reads = 0; reads < 2; ++reads)
    host.observeAndKeep(program.op(view.element, "vector.extract ", vector, '[',
                                   spell(pickIndices(shape)),
                                   "] : ", view.element, " from ", type));
}

/// Writes a `memref.copy` between whole buffers, or between runs of adjacent
/// elements. MLIR would lower any other copy to a call of its runtime library.
void MemRefBuffers::copy() {
  View from = pickRecent(buffers), to = pickRecent(buffers);
  if (from.bufferId == to.bufferId || from.element != to.element)
    return declare();
  if (from.shape != to.shape || (hasViews && random.oneIn(2))) {
    unsigned length =
        1 + random.below(std::min(from.shape.back(), to.shape.back()));
    for (View *view : {&from, &to}) {
      Numbers offsets = pickIndices(view->shape), ones(offsets.size(), 1);
      offsets.back() = random.below(view->shape.back() - length + 1);
      Numbers sizes = ones;
      sizes.back() = length;
      *view = takeSubview(*view, offsets, sizes, ones, sizes.size() == 2);
    }
  }
  program.line("memref.copy ", Slot{from.id}, ", ", Slot{to.id}, " : ",
               typeOf(from), " to ", typeOf(to));
}

void MemRefBuffers::indexByValue() {
  View view = pickView();
  if (view.shape.size() != 1 || !random.oneIn(3))
    return read();
  Value word = host.pickWord();
  word = program.binary(ops::remainder, word, program.constant(view.shape[0]));
  Value index = program.cast(ops::indexCast, word, indexType);
  program.line("memref.store ", host.pickValue(view.element), ", ",
               Slot{view.id}, '[', index, "] : ", typeOf(view));
}

} // namespace

std::unique_ptr<Feature> createMemRefBuffers(RandomProgram &host) {
  return std::make_unique<MemRefBuffers>(host);
}

} // namespace slotbench::gen
