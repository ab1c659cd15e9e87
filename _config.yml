title: Likelihood, Information and Model Selection
author: the book's contributors
copyright: "2027"
only_build_toc_files: true
exclude_patterns: [".*", benchmarks, docs, scripts, src, tests]

execute:
  exclude_patterns: ["exercises/*"]
  timeout: 300
  stderr_output: error

parse:
  myst_enable_extensions: [colon_fence, dollarmath]

html:
  favicon: scripts/static/icon.svg
  extra_footer: Text under CC BY 4.0, code under the MIT licence.

latex:
  # Unlike pdflatex, it reads any Unicode character.
  latex_engine: lualatex
  use_jupyterbook_latex: false
  latex_documents:
    targetname: book.tex

sphinx:
  # Without this, html_theme_options below would replace Jupyter Book's own.
  recursive_update: true
  local_extensions:
    scripts.extension: .
  config:
    # Jupyter Book's default list includes Thebe, which throws on every page.
    extensions:
      - myst_nb
      - jupyter_book
      - sphinx_book_theme
      - sphinx_comments
      - sphinx_copybutton
      - sphinx_external_toc
      - sphinx.ext.autodoc
      - sphinx.ext.napoleon
      - sphinx-mathjax-offline
      - sphinxcontrib.bibtex
      - scripts.extension
    language: en
    # {eval} in the prose needs a live kernel while the page is read.
    nb_execution_mode: inline
    nb_execution_raise_on_error: true
    nb_eval_name_regex: ".+"
    nb_merge_streams: true
    nb_render_markdown_format: myst
    nb_code_prompt_show: Show the code
    nb_code_prompt_hide: Hide the code
    bibtex_bibfiles: [chapters/references.bib]
    bibtex_default_style: surname_first
    bibtex_reference_style: round
    autodoc_typehints: none
    # Types in docstrings are prose, not links for --nitpick to resolve.
    napoleon_use_param: false
    napoleon_use_rtype: false
    nitpick_ignore_regex: [["py:(class|exc)", ".*"]]
    add_module_names: false
    nb_mime_priority_overrides: [[latex, text/html, 35]]
    latex_domain_indices: false
    latex_use_xindy: false
    latex_table_style: [booktabs]
    latex_elements:
      papersize: a4paper
      extraclassoptions: openany,oneside
      # The text points at a figure by its place, so figures do not float.
      figure_align: H
      fncychap: ""
      makeindex: ""
      printindex: ""
      pxunit: 0.5bp
      fvset: \fvset{fontsize=\small}
      sphinxsetup: verbatimwithframe=false, VerbatimColor={gray}{0.95}, pre_border-radius=0pt
      fontpkg: |
        \usepackage{unicode-math}
        \AtBeginDocument{\renewcommand{\boldsymbol}{\symbf}}
        % Otherwise a slanted letter leans on the word that follows it.
        \mathitalicsmode=1 \DeclareRobustCommand{\)}{\kern0pt$}
        % DejaVu supplies what a font lacks. A character in neither is an error, not a gap.
        \directlua{luaotfload.add_fallback("spare", {"DejaVuSerif:", "DejaVuSans:"})}
        \tracinglostchars=3
        \setmainfont{TeX Gyre Termes}[RawFeature={fallback=spare}]
        \setsansfont{TeX Gyre Heros}[RawFeature={fallback=spare}]
        \setmonofont{DejaVu Sans Mono}[Scale=0.83, HyphenChar=None, RawFeature={fallback=spare}]
      maketitle: |
        \makeatletter
        \hypersetup{pageanchor=false, pdftitle={\@title}, pdfauthor={\@author}}
        \begin{titlepage}
          \sffamily\raggedright\vspace*{0.25\textheight}
          {\Huge\bfseries\py@TitleColor\parbox{0.7\textwidth}{\raggedright\@title}\par}
          \bigskip\hrule\bigskip
          {\Large Lecture notes, with exercises and solutions\par}
          \vfill
          By \@author\par Text under CC BY 4.0, code under the MIT licence.\par\@date
        \end{titlepage}
        \hypersetup{pageanchor=true}
        \makeatother
      preamble: |
        \usepackage{etoolbox}
        \setcounter{secnumdepth}{0}
        \addto\captionsenglish{\renewcommand{\contentsname}{Contents}\renewcommand{\bibname}{References}}
        \makeatletter
        \titleformat{\chapter}[display]{\py@HeaderFamily\py@TitleColor}
          {\Large\chaptertitlename\ \thechapter}{1ex}{\huge}
        \titlespacing*{\chapter}{0pt}{0pt}{4ex}
        \titleformat{\part}[display]{\centering\py@HeaderFamily\py@TitleColor}
          {\LARGE\partname\ \thepart}{2ex}{\Huge}
        % A loose sheet names its chapter and its section.
        \fancypagestyle{plain}{\fancyhf{}\fancyfoot[C]{\sffamily\small\thepage}
          \renewcommand{\headrulewidth}{0pt}}
        \fancypagestyle{normal}{\fancyhf{}\fancyfoot[C]{\sffamily\small\thepage}
          \fancyhead[L]{\sffamily\small\nouppercase{\leftmark}}
          \fancyhead[R]{\sffamily\small\nouppercase{\rightmark}}
          \renewcommand{\headrulewidth}{0.4pt}}
        % Where a page may end.
        \clubpenalty=10000 \widowpenalty=10000 \@beginparpenalty=10000
        \patchcmd{\l@chapter}{\penalty\@highpenalty}{\nobreak}{}{}
        \renewcommand{\bottomtitlespace}{0.12\textheight}
        \AddToHook{env/sphinxadmonition/before}{\par\medskip\noindent\begin{minipage}{\linewidth}}
        \AddToHook{env/sphinxadmonition/after}{\end{minipage}\par\medskip}
        % Only code is shaded, so that its output is not taken for more code.
        \newenvironment{sphinxclasscell_output}{\sphinxsetup{VerbatimColor={gray}{1}}}{\par}
        % Tables are small and ragged, and have no numbers to continue.
        \AddToHook{env/savenotes/begin}{\small}
        \newcolumntype{T}{L}
        \renewcommand{\sphinxtablecontinued}[1]{}
        % Fractions in neighbouring rows would touch.
        \renewcommand{\arraystretch}{1.15}
        \AddToHook{env/tabulary/begin}{\renewcommand{\dfrac}[2]{\genfrac{}{}{}{0}{\strut#1}{\strut#2}}}
        \AddToHook{env/thebibliography/begin}{\small}
        \makeatother
    # Left unset, the theme logs an error on a reader's first visit.
    html_context: {default_mode: auto}
    html_static_path: [scripts/static]
    html_css_files: [book.css]
    html_theme_options:
      # The default shows two search boxes, and its phone menu does not open.
      navbar_persistent: []
      use_fullscreen_button: false
