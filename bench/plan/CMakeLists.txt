slotbench_part(slotbench-plan LINK slotbench-generators slotbench-results)
