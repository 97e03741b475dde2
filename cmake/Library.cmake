# Makes the promotion library usable from another project, under the name that
# it also has once installed.

add_library(slotbench::Promote ALIAS SlotbenchPromote)
set_target_properties(SlotbenchPromote PROPERTIES EXPORT_NAME Promote)
target_compile_features(SlotbenchPromote INTERFACE cxx_std_17)
target_include_directories(SlotbenchPromote
  INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/src/include>)
# An installed package finds MLIR's headers anew.
target_include_directories(SlotbenchPromote SYSTEM
  INTERFACE "$<BUILD_INTERFACE:${LLVM_INCLUDE_DIRS};${MLIR_INCLUDE_DIRS}>")
