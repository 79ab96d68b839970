// SQLite as one module, running queries that exercise the planner, the B-tree,
// the sorter, window functions and transactions.
#include "sqlite3.c"

static const char Queries[] =
    "CREATE TABLE t(id INTEGER PRIMARY KEY, bucket, label);"
    "WITH RECURSIVE n(i) AS (SELECT 1 UNION ALL SELECT i+1 FROM n WHERE i<5000)"
    "  INSERT INTO t SELECT i, i % 7, printf('row%04d', i) FROM n;"
    "CREATE INDEX by_bucket ON t(bucket, label);"
    "SELECT count(*), sum(id), max(label) FROM t;"
    "SELECT bucket, count(*) FROM t GROUP BY 1 ORDER BY 2 DESC, 1 LIMIT 2;"
    "BEGIN; DELETE FROM t WHERE label LIKE '%5'; SELECT count(*) FROM t;"
    "ROLLBACK;"
    "SELECT count(*) FROM t a JOIN t b ON b.id = a.id * 2 WHERE a.bucket = 0;"
    "SELECT sum(id) OVER (ORDER BY id) FROM t ORDER BY id DESC LIMIT 1;"
    "PRAGMA integrity_check;";

static int printRow(void *Unused, int Count, char **Values, char **Names) {
  for (int Column = 0; Column < Count; ++Column)
    printf("%s%c", Values[Column], Column + 1 < Count ? '|' : '\n');
  return 0;
}

int main(void) {
  sqlite3 *Database;
  sqlite3_open(":memory:", &Database);
  if (sqlite3_exec(Database, Queries, printRow, 0, 0)) {
    fputs(sqlite3_errmsg(Database), stderr);
    return 1;
  }
  return sqlite3_close(Database);
}
