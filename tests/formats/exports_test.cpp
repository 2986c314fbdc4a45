// Tables as data loggers and brokers export them.
#include <gtest/gtest.h>

#include "reading.hpp"

namespace gridwalk::test {
namespace {

TEST(Exports, LinesOfUnitsArePassedOver) {
  check({{"a,b\nm/s,%\n5,2\n3,4\n", "table 5 2/3 4"},
         {"a,b\n-,-\n5,2\n3,4\n", "table 5 2/3 4"},
         {"a,b,c\n1/s,kg m-2 s-1,\n,,Avg\n5,2,1\n3,4,1\n", "table 5 2 1/3 4 1"},
         {"day,a\n,-\n2025-05-01,5\n2025-05-02,3\n", "table 5/3"}});
}

TEST(Exports, AFaultyFirstRowIsNoLineOfUnits) {
  check({{"a,b\nNA,NA\n5,2\n3,4\n", "2:1: missing"},
         {"a,b\n#DIV/0!,####\n5,2\n3,4\n", "2:1: missing"},
         {"a,b\n5%,2%\n5,2\n3,4\n", "2:1: not a number"},
         {"town,a\nAsh,-\nElm,2\nOak,4\n", "2:5: not a number"},
         {"day,a\n2025-04-30,-\n2025-05-01,5\n2025-05-02,3\n", "2:12: not a number"},
         {"a,b\n?,?\n5,2\n3,4\n", "2:1: not a number"},
         {"v\n-\n-\n5.5\n3\n", "3:1: not a number"},
         {"v,w\nNo data,ERR\n5,2\n3,4\n", "2:1: not a number"},
         {"a,b\nx,x\n5,2\n3,4\n", "table x x/5 2/3 4"}});
}

TEST(Exports, ANameFindsItsHeader) {
  check({{"Logger,2210,301,7\nt,100,Speed\ns,m,m/s\n1,2,5\n2,2,3\n", "table 5/3"},
         {"Rate,100\nGain,5\nRange,7\nt,Speed\n1,5\n2,3\n", "table 5/3"},
         {"#YY Speed\n#yr m/s\n2024 5\n2024 3\n", "table 5/3"},
         {"Speed\n\nt,speed\n\ns,m/s\n1,5\n2,3\n", "table 5/3"}},
        {.columns = {"Speed"}});
}

TEST(Exports, ACurrencySymbolIsPassedOver) {
  check({{"a,b\n$4.50,-$2\n\"$1,200.25\",$-3\n", "table 4.5 -2/1200.25 -3"},
         {"a;b\n4,50 \u20ac;\u00a3 2\n3\u00a0\u20ac;\u00a51\n", "table 4.5 2/3 1"},
         {"a,b\nUS$5,2\nR$ 3,4\n", "table 5 2/3 4"},
         {"a,b\n4$5,2\n3,1\n", "2:1: not a number"}});
}

TEST(Exports, NoColumnOfNumbersVanishes) {
  check({{"n,price\n4,USD 12\n1,USD 13.10\n", "2:3: columns"},
         {"4,1.0D+00\n1,2.5D+00\n", "1:3: columns"},
         {"n,dose\n4,1.5 tablets\n1,2 tablets\n", "2:3: columns"},
         {"5,NA,1\n1,NA,1\n", "1:3: NA"},
         {"a,b,c\n5,NA,1\n1,NA,1\n", "table 5 1/1 1"},
         {"n,note\n4,about 1.5 m\n1,fine\n", "table 4/1"},
         {"t,n\n01.02.2025,4\n02.02.2025,1\n", "table 4/1"},
         {"t,n\n2025-02-01T10:00:00.5Z,4\n2025-02-01T10:00:01.5Z,1\n", "table 4/1"}});
  check({{"n,price\n4,USD 12.50\n1,USD 13.10\n", "table 4/1"}}, {.columns = {"n"}});
}

}  // namespace
}  // namespace gridwalk::test
