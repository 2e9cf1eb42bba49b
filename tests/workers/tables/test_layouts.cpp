#include "support/sandbox.h"

using namespace trainyard;

class LayoutsTest : public QObject {
    Q_OBJECT

    // The table's columns, or why it was refused.
    Json readPath(const std::string& path, const std::string& options = {})
    {
        const Json run =
            m_box.runText(phrase("steps: {read: {uses: table.read, with: {path: %1, %2}}}", path, options));
        const Json& step = member(member(run, "steps"), "read");
        return step.is_null()            ? run
               : step["outputs"].empty() ? step["reason"]
                                         : m_box.table(step["outputs"]["table"]["path"]);
    }

    Json read(const std::string& content, const std::string& options = {})
    {
        m_box.write("data", content);
        return readPath("data", options);
    }

    Sandbox m_box;

private slots:
    void aFirstRowOfValuesIsNoHeader()
    {
        CHECK_EQUAL(
            read("oak,0.5,12\nelm,0.25,10\noak,0.75,11\n"),
            Json::parse(
                R"({"column_1": ["oak", "elm", "oak"], "column_2": [0.5, 0.25, 0.75], "column_3": [12, 10, 11]})"));
        CHECK_EQUAL(read("2024-01-31,a\n2024-02-01,b\n")["column_2"], Strings{"a", "b"});
        CHECK_EQUAL(keysOf(read("land,2019,2020\nx,5,6\ny,7,8\n").get<Json::object_t>()),
                    Strings{"2019", "2020", "land"});
        CHECK_CONTAINS(read("bob,3,17\nann,5,11\neve,9,4\n"), "`header_row: 0`");
        CHECK_CONTAINS(read("red,small\nblue,small\nred,large\n"), "`header_row: 0`");
    }

    void commentsAndAlignedColumnsAreUnderstood()
    {
        const Json clean = Json::parse(R"({"t": [1, 2], "v": [0.5, 10.25]})");
        for (const auto* text :
             {"# by a logger, v2\n# sites: north, east\nt,v\n1,0.5\n# restarted\n2,10.25\n",
              "# t,v\n1,0.5\n2,10.25\n", "  t      v\n  1    0.5\n  2  10.25\n", "t v\n1 0.5\n2 10.25\n"})
            CHECK_EQUAL(Json::array({text, read(text)}), Json::array({text, clean}));
        CHECK_EQUAL(read("#,colour\n1,#f00\n2,#0f0\n")["#"], Json::array({1, 2}));
        CHECK_EQUAL(read("colour,n\n#f00,1\n#0f0,2\n")["colour"], Strings{"#f00", "#0f0"});
        CHECK_EQUAL(read("name\nAda Lovelace\nAlan Turing\n")["name"].size(), 2);
        CHECK_CONTAINS(read("a,b\n1," + std::string(17 << 20, 'x') + "\n"),
                       "more than 16 MB, which is the limit.");
    }

    void valuesKeepTheirMeaning()
    {
        CHECK_EQUAL(
            read("due;at;share\n($35.00);18.00.00;5%\n$1,200;19.00.00;12.5%\n"),
            Json::parse(R"({"due": [-35, 1200], "at": ["18.00.00", "19.00.00"], "share": [0.05, 0.125]})"));
        CHECK_EQUAL(read("share\n5%\n", "types: {share: number}")["share"][0], 5);
        CHECK_CONTAINS(read("a,b\n5%,1\n7,2\n"), "has a percent sign, and other values have none");
        CHECK_CONTAINS(read("a,b\n$5,1\n€7,2\n"), "another currency");
        CHECK_CONTAINS(read("preis,n\n1.200 €,1\n950,2\n", "types: {preis: number}"), "`decimal: comma`");
        CHECK_EQUAL(read("preis;n\n1.200 €;1,5\n950;2\n")["preis"], Json::array({1200, 950}));
        CHECK_EQUAL(read("born\n25/03/65\n25/03/05\n")["born"], Strings{"1965-03-25", "2005-03-25"});
        CHECK_EQUAL(read("born\n25/03/45\n25/03/55\n")["born"][0], "1945-03-25");
        CHECK_CONTAINS(read("born\n25/03/45\n"), "`first_year: 1925`");
        CHECK_EQUAL(read("born\n25/03/26\n", "first_year: 1925")["born"][0], "1926-03-25");

        std::string tickets = "ticket,age\n";
        for (int row = 0; row < 40; ++row)
            tickets += phrase("%1%2,%3\n", row % 4 == 0 ? "PC " : "", 1000 + row * 7,
                              row % 3 == 0 ? "unknown" : "30");
        CHECK_CONTAINS(read(tickets), "column 'age': 'unknown' is not a number");
        CHECK_EQUAL(read(tickets, "missing: [unknown]")["ticket"][1], "1007");
    }

    void lateValuesDecideATypeAsEarlyOnesDo()
    {
        std::string text = "n,code,price,day\n";
        for (int row = 0; row < 140'000; ++row)
            text += "1,7,1.200,01/02/2024\n";
        m_box.write("data", text + "1.5,007,\"0,5\",13/02/2024\n");
        const Json run = m_box.runText(R"(steps:
  read: {uses: table.read, with: {path: data}}
  first: {uses: table.sql, inputs: {t: read.table}, with: {query: 'SELECT *, typeof(n) AS type FROM t LIMIT 1'}})");
        CHECK_EQUAL(
            m_box.table(run["steps"]["first"]["outputs"]["table"]["path"]),
            Json::parse(
                R"({"n": [1], "code": ["7"], "price": [1200], "day": ["2024-02-01"], "type": ["DOUBLE"]})"));
    }

    void aTotalIsFoundByItsLabelOrItsSum()
    {
        const std::string rows = "shop,sold\na,12\nb,7\nc,30\n";
        for (const auto* last : {"Gesamt,50\n", "Итого:,1\n", ",49\n"})
            CHECK_CONTAINS(read(rows + last), "The last row (5) looks like a total");
        CHECK_EQUAL(read(rows + ",49\n", "skip_footer: 0")["sold"].size(), 4);
        CHECK_EQUAL(read(rows + "d,49\n")["sold"].size(), 4);
    }

    void jsonIsReadInEveryLayoutOfPandas()
    {
        const Json clean = Json::parse(R"({"a": [1.5, null], "v": ["1.10", "1.1"]})");
        m_box.python("import pandas\nframe = pandas.DataFrame({'a': [1.5, None], 'v': ['1.10', '1.1']})\n"
                     "for orient in 'columns index records split table'.split():\n"
                     "    frame.to_json(orient, orient=orient, indent=1, **({'index': False} if orient == "
                     "'table' else {}))\nprint(0)");
        for (const auto* layout : {"columns", "index", "records", "split", "table"})
            CHECK_EQUAL(Json::array({layout, readPath(layout)}), Json::array({layout, clean}));
        for (const auto* text : {R"({"count": 2, "data": [{"a": 1.5, "v": "1.10"}, {"a": NaN, "v": "1.1"}]})",
                                 R"({"a": [1.5, null], "v": ["1.10", "1.1"]})",
                                 "{\n \"a\": 1.5, \"v\": \"1.10\"\n}\n{\"v\": \"1\\u002e1\"}"})
            CHECK_EQUAL(Json::array({text, read(text)}), Json::array({text, clean}));
        const std::string named = R"({"x": {"ann": 1, "bob": 2}, "y": {"ann": 3, "bob": 4}})";
        CHECK_CONTAINS(read(named), "`orient: columns`");
        CHECK_EQUAL(read(named, "orient: index")["ann"], Json::array({1, 3}));
        CHECK_EQUAL(read(R"({"id": 7, "tags": ["a}", {"b": 1}]})")["tags"][0], R"(["a}", {"b": 1}])");
    }

    void partitionFoldersGiveTheirColumns()
    {
        m_box.write("sales/region=n%2Fo/year=2024/part-0.csv", "x\n1\n");
        m_box.write("sales/region=south/year=__HIVE_DEFAULT_PARTITION__/part-0.csv", "X\n2\n");
        m_box.write("sales/_temporary/0/part-1.csv", "x\n3\n");
        const Json clean = Json::parse(R"({"x": [1, 2], "region": ["n/o", "south"], "year": [2024, null]})");
        CHECK_EQUAL(readPath("sales"), clean);
        m_box.python("import json, sys, pyarrow as pa, pyarrow.parquet as pq\n"
                     "pq.write_to_dataset(pa.table(json.loads(sys.argv[1])), 'parts', ['region', 'year'], "
                     "basename_template='[{i}].parquet')\nprint(0)",
                     {jsonText(clean)});
        CHECK_EQUAL(readPath("parts"), clean);
        m_box.write("parts/metadata/v1.metadata.json", "{}");
        CHECK_CONTAINS(readPath("parts"), "Apache Iceberg");
        m_box.write("sales/_delta_log/0.json", "{}");
        CHECK_CONTAINS(readPath("sales"), "Delta Lake");
    }

    void parquetThatWouldBeMisreadIsRefused()
    {
        m_box.python("import decimal, pyarrow as pa, pyarrow.parquet as pq\n"
                     "pq.write_table(pa.table({'d': pa.array([decimal.Decimal('12.5')], pa.decimal256(50, "
                     "20))}), 'wide')\nprint(0)");
        CHECK_CONTAINS(readPath("wide"), "Column 'd' has decimals of 50 digits");
        CHECK_CONTAINS(read("PAR1 and no more"), "damaged, cut short");
    }

    void aLiveDatabaseGivesItsCommittedRowsByAnyWay()
    {
        const Json counts = m_box.python(R"(
import json, os, sqlite3, subprocess, sys
def rows(steps):
    json.dump({'steps': steps}, open('live.yaml', 'w'))
    done = subprocess.run([sys.argv[1], '--json', 'run', 'live.yaml'], capture_output=True, text=True)
    return json.loads(done.stdout)['steps']['read']['metrics']['rows'] if done.returncode == 0 else done.stdout + done.stderr
db = sqlite3.connect('live.db', isolation_level=None)
db.executescript('CREATE TABLE t (x); INSERT INTO t VALUES (1), (1); PRAGMA journal_mode = WAL; INSERT INTO t VALUES (1), (1), (1)')
os.symlink('live.db', 'link.db')
direct = {'read': {'uses': 'table.read', 'with': {'path': 'link.db'}}}
counts = [rows(direct), rows({'file': {'uses': 'file', 'with': {'path': 'live.db'}}, 'read': {'uses': 'table.read', 'inputs': {'file': 'file.file'}}})]
db.executescript('PRAGMA journal_mode = DELETE; PRAGMA cache_size = 1; BEGIN; INSERT INTO t VALUES (1)')
counts.append(rows(direct))
db.executemany('INSERT INTO t VALUES (?)', [('x' * 100,)] * 5000)
print(json.dumps([*counts, rows(direct)])))",
                                         {siblingProgram("trainyard")});
        CHECK_EQUAL(Json::array({counts[0], counts[1], counts[2]}), Json::array({5, 5, 5}));
        CHECK_CONTAINS(counts[3], "has locked it");
    }
};

QTEST_GUILESS_MAIN(LayoutsTest)
#include "test_layouts.moc"
