#pragma once

#include <QTreeView>

#include <vector>

namespace trainyard {

struct TextRows {
    QStringList titles;
    std::vector<QStringList> rows;
};

// A read-only table of texts, quick with many thousands of rows. Ctrl+C copies the selected ones.
class TextTable : public QTreeView {
public:
    explicit TextTable(const QString& name);
    // Keeps the scroll position.
    void present(TextRows content);

protected:
    void keyPressEvent(QKeyEvent* event) override;

private:
    class Model;
    Model* m_model;
};

} // namespace trainyard
