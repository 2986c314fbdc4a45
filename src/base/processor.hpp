// Which vector instructions an x86 processor and its operating system allow.
#pragma once

namespace gridwalk::detail {

/// Each covers everything that Highway enables for the target, not only what gives it its name.
struct X86Features {
  bool sse4 = false;
  bool avx2 = false;
  bool avx512 = false;
};

/// All false on other processors.
X86Features x86_features();

}  // namespace gridwalk::detail
