#pragma once

#include "workers/tables/cell_formats.h"
#include "workers/tables/zipped_xml.h"

namespace trainyard {

// An Excel workbook (.xlsx or .xlsm), whose cells are given as text for the same reading as a CSV file's.
class Workbook {
public:
    explicit Workbook(const std::string& path);

    // The sheet of that name or, without a name, the only visible one that has anything in it.
    void chooseSheet(const std::string& name);
    // Leaves out the rows that are empty. A row ends with its last value.
    void forEachRow(const RowVisitor& visit) const;

private:
    struct Sheet {
        std::string name;
        std::string file;
        bool hidden = false;
    };

    struct StoredCell {
        std::string address;
        std::string type;
        std::size_t format = 0;
        std::string value;
        bool hasFormula = false;
    };

    void readSharedTexts(const std::string& file);
    void readFormats(const std::string& file);
    std::pair<std::string, CellType> contentOf(const StoredCell& cell) const;

    ZippedXml m_archive;
    std::vector<Sheet> m_sheets;
    Sheet m_chosen;
    Strings m_sharedTexts;
    std::vector<CellFormat> m_formats;
    bool m_datesFrom1904 = false;
};

} // namespace trainyard
