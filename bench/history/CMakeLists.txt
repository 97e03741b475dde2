slotbench_part(slotbench-history LINK slotbench-analysis)
