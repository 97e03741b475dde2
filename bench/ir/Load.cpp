// Reads MLIR and LLVM IR, as text or in binary form.

#include "bench/ir/Load.h"
#include "bench/ir/LargeStack.h"
#include "bench/support/Errors.h"

#include "mlir/Bytecode/BytecodeReader.h"
#include "mlir/Parser/Parser.h"
#include "mlir/Target/LLVMIR/Import.h"
#include "llvm/BinaryFormat/Magic.h"
#include "llvm/IR/LLVMContext.h"
#include "llvm/IR/Module.h"
#include "llvm/IR/Verifier.h"
#include "llvm/IRReader/IRReader.h"
#include "llvm/Support/SourceMgr.h"

using namespace mlir;
using namespace slotbench;
using llvm::Error;
using llvm::Expected;

/// The deepest nesting of brackets that is accepted. MLIR's and LLVM's parsers
/// recurse at each bracket, and MLIR verifies and frees nested regions in time
/// quadratic in their depth.
static constexpr size_t kMaxNesting = 5000;

static bool nestsTooDeeply(StringRef text, char commentStart) {
  size_t depth = 0;
  for (size_t at = 0; at < text.size() && depth <= kMaxNesting; ++at) {
    char c = text[at];
    if (c == commentStart) {
      at = std::min(text.find_first_of("\r\n", at), text.size());
    } else if (c == '"') {
      // Skip the string. MLIR escapes a quote with a backslash. LLVM never puts
      // a quote after a backslash, so the same rule serves both.
      for (++at; at < text.size() && text[at] != '"'; ++at)
        at += text[at] == '\\';
    } else if (c == '{' || c == '[' || c == '(' ||
               (c == '<' && !text.substr(at).starts_with("<="))) {
      ++depth;
    } else if (depth && (c == '}' || c == ']' || c == ')' ||
                         (c == '>' && text[at - 1] != '-'))) {
      --depth;
    }
  }
  return depth > kMaxNesting;
}

static OwnedModule importLlvm(llvm::MemoryBufferRef buffer,
                              MLIRContext &context) {
  llvm::LLVMContext llvmContext;
  llvm::SMDiagnostic problem;
  std::unique_ptr<llvm::Module> module = parseIR(buffer, problem, llvmContext);
  Location nowhere = UnknownLoc::get(&context);
  if (!module) {
    emitError(problem.getLineNo() <= 0
                  ? nowhere
                  : FileLineColLoc::get(&context, buffer.getBufferIdentifier(),
                                        problem.getLineNo(),
                                        problem.getColumnNo() + 1),
              problem.getMessage());
    return {};
  }
  std::string faults;
  llvm::raw_string_ostream out(faults);
  if (llvm::verifyModule(*module, &out)) {
    emitError(nowhere, StringRef(faults).split('\n').first);
    return {};
  }
  return translateLLVMIRToModule(std::move(module), &context,
                                 /*emitExpensiveWarnings=*/false);
}

static OwnedModule parseMlir(llvm::MemoryBufferRef buffer,
                             MLIRContext &context) {
  llvm::SourceMgr sources;
  sources.AddNewSourceBuffer(
      llvm::MemoryBuffer::getMemBuffer(buffer,
                                       /*RequiresNullTerminator=*/false),
      llvm::SMLoc());
  return parseSourceFile<ModuleOp>(
      sources, ParserConfig(&context, /*verifyAfterParse=*/false));
}

Expected<OwnedModule> slotbench::parseModule(StringRef bytes,
                                             InputFormat format, StringRef name,
                                             MLIRContext &context) {
  bytes.consume_front(kByteOrderMark);
  llvm::MemoryBufferRef buffer(bytes, name);
  bool isLlvm = format == InputFormat::Llvm;
  bool isBinary = isLlvm
                      ? llvm::identify_magic(bytes) == llvm::file_magic::bitcode
                      : isBytecode(buffer);
  if (!isBinary && nestsTooDeeply(bytes, isLlvm ? ';' : '/'))
    return fail("{0}: brackets nest deeper than the limit of {1}", name,
                kMaxNesting);

  OwnedModule module;
  if (Error error = captureErrors(context, [&] {
        onLargeStack([&] {
          module =
              isLlvm ? importLlvm(buffer, context) : parseMlir(buffer, context);
        });
        return success(bool(module));
      }))
    return error;
  return module;
}

Expected<OwnedModule> slotbench::loadModule(StringRef bytes, InputFormat format,
                                            StringRef name,
                                            MLIRContext &context) {
  Expected<OwnedModule> module = parseModule(bytes, format, name, context);
  if (module)
    if (Error error = verifyModule(**module))
      return error;
  return module;
}
