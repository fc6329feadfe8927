from __future__ import annotations, division
import __future__

def f(x: Undefined) -> Later: pass

print(f.__annotations__, annotations.getMandatoryRelease(), division.getOptionalRelease(), __future__.__all__)
for name in __future__.all_feature_names:
    print(name, getattr(__future__, name))
print(compile("", "", "exec", annotations.compiler_flag, True).co_flags & __future__.CO_FUTURE_ANNOTATIONS)
