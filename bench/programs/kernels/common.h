/* These kernels need no device library. A workgroup has 64 threads. */

#define KERNEL kernel __attribute__((reqd_work_group_size(64, 1, 1))) void

static inline int globalId(void) {
  return __builtin_amdgcn_workgroup_id_x() * 64 +
         __builtin_amdgcn_workitem_id_x();
}

static inline void synchronize(void) {
  __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
  __builtin_amdgcn_s_barrier();
  __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
}
