slotbench_part(slotbench-search LINK slotbench-scale)
