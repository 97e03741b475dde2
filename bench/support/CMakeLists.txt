slotbench_part(slotbench-support)
