slotbench_part(slotbench-output LINK slotbench-generators slotbench-history)
