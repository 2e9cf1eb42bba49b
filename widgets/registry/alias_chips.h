#pragma once

#include "contract/models.h"
#include "kit/controls.h"

namespace trainyard {

class VersionList;

constexpr int kChipHeight = 20;

QSize chipSize(const QString& text);
// The text is the alias, unless another is given.
void paintChip(QPainter& painter, const QRect& place, const std::string& alias, const QString& text = {});
// Where each of a version's aliases lies in a cell.
std::vector<std::pair<std::string, QRect>> chipsIn(const QRect& cell, const Strings& aliases);

// A model's aliases, wherever their versions are in the list. Each can be dragged onto a row, or clicked.
class AliasBar : public QWidget {
    Q_OBJECT

public:
    explicit AliasBar(VersionList& list);
    // Null shows no aliases.
    void present(const api::RegisteredModel* model);

signals:
    void menuWanted(const std::string& alias, QPoint place);

private:
    VersionList& m_list;
    std::string m_name;
    std::map<std::string, std::int64_t> m_aliases;
    QHBoxLayout* m_chips = new QHBoxLayout(this);
};

} // namespace trainyard
