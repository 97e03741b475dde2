// Makes recipes, the stored options that reproduce a measurement, and turns
// them into command-line arguments.

#include "bench/plan/Recipe.h"
#include "bench/plan/Shapes.h"

#include "llvm/Support/FormatVariadic.h"

using namespace llvm;
using namespace slotbench;

Recipe slotbench::recipeOf(const Workload &workload,
                           const VariantSpec &variant) {
  Recipe recipe = {.setup = workload.setup,
                   .variant = variant.spelling,
                   .generator = workload.generator};
  (workload.isTemplate() ? recipe.templatePath : recipe.input) = workload.path;
  if (!workload.isFamily())
    return recipe;
  recipe.family = workload.family;
  recipe.seed = workload.seed;
  recipe.dialect = dialectName(workload.dialect);
  for (const auto &[key, value] : workload.settings)
    recipe.settings.push_back(formatv("{0}={1}", key, value));
  return recipe;
}

std::vector<std::string>
slotbench::workloadArguments(const Recipe &recipe, ArrayRef<uint64_t> sizes) {
  std::vector<std::string> arguments;
  auto add = [&](const char *option, const std::string &value) {
    if (!value.empty())
      append_values(arguments, option, value);
  };
  add("--input", recipe.input);
  add("--family", recipe.family);
  add("--generator", recipe.generator);
  if (StringRef shape = shapeOfPath(recipe.templatePath); !shape.empty())
    add("--shape", shape.str());
  else
    add("--input", recipe.templatePath);
  if (recipe.input.empty() && !arguments.empty() && !sizes.empty()) {
    arguments.emplace_back(recipe.family.empty() ? "--size" : "--slots");
    for (uint64_t size : sizes)
      arguments.push_back(std::to_string(size));
  }
  if (!recipe.family.empty())
    add("--seed", std::to_string(recipe.seed));
  add("--dialect", recipe.dialect);
  for (const std::string &setting : recipe.settings)
    add("--set", setting);
  add("--setup", recipe.setup);
  return arguments;
}
