# A format that was written for strftime can be read back.
from datetime import datetime

from outcomes import attempt

for text, form in ("2020/1/2", "%4Y/%-m/%-d"), ("01 5", "%0m %_H"), ("1", "%-"), ("1", "%-q"):
    print(attempt(datetime.strptime, text, form))
