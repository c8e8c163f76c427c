#pragma once

// Precompiled for all that uses widgets. Files still include what they use: clang-tidy reads them without it.
#include "core/pch.h"

#include <QAbstractItemModel>
#include <QAction>
#include <QApplication>
#include <QBoxLayout>
#include <QLabel>
#include <QMainWindow>
#include <QPainter>
#include <QPushButton>
#include <QTreeWidget>
#include <QWidget>
