// Ingredients have Italian names, and customers also use everyday words for them. Each line gives such words,
// and then the words in an ingredient's name that they stand for, where "*" is any ending. English plurals are implied.

const MILK = "latte panna burro formagg* mozzarell* ricott* mascarpone parmigiano yogurt gelato";
const PASTA = "pasta fusill* spagh* raviol* gnocch* lasagn* tagliatell* tortell* penne";
const GLUTEN = `${PASTA} farin* pane biscott* grano frumento orzo segale semola *birra`;
const FISH = "pesc* sashimi magikarp tonno salmone acciug* merluzzo";
const SHELLFISH = "kraken polpo calamar* gamber* granchi* aragost* cozze vongole ostric*";
const PORK = "nduja maiale prosciutto salame salsicc* pancetta guanciale lardo";
const MEAT = `${PORK} carn* filetto ragu bistecc* manzo pollo agnello chocobo idra`;
const SEAFOOD = `${FISH} ${SHELLFISH} balena`;

/** Words that always speak of food. */
export const FOODS = `
  milk lactose casein whey lattosio: ${MILK}
  dairy diary latticini latticino: ${MILK} burro*
  cream: panna crema latte
  cheese yogurt yoghurt formaggio formaggi: ${MILK}
  butter burro: burro*
  egg yolk albumen uovo: uov*
  gluten glutin glutten wheat glutine grano frumento: ${GLUTEN}
  grain cereal cereali: ${GLUTEN} riso mais avena
  carb carbohydrate carboidrati: ${GLUTEN} riso amido patat* tuber*
  barley rye malt: orzo segale *birra
  flour: farin*
  bread loaf toast: pane
  yeast lievito: lievit* pane *birra
  biscuit cookie cracker biscotto: biscott*
  pasta: ${PASTA}
  noodle spaghetti: spagh* tagliatell*
  dumpling: gnocch* raviol*
  rice: riso
  starch starchy cornstarch: amido
  corn maize: mais amido
  potato tuber patate: patat* tuber* gnocch*
  fish pesce: ${FISH}
  sushi carp: sashimi magikarp
  shellfish mollusc mollusk crustacean crostacei molluschi: ${SHELLFISH}
  squid octopus calamari cephalopod polpo: kraken polpo calamar*
  shrimp prawn crab lobster: gamber* granchi* aragost*
  seafood: ${SEAFOOD}
  meat meaty flesh: ${MEAT}
  beef veal manzo: mucca manzo vitello ragu filetto
  steak fillet filet: carn* filetto bistecc*
  pork ham bacon sausage salami maiale salumi: ${PORK}
  chicken poultry fowl pollo: chocobo pollo
  mushroom fungus fungi shroom toadstool fungo: fung* spugnol* porcini myco*
  morel: spugnol*
  mould mold mildew: muff*
  seaweed algae alga kelp nori: alg*
  lettuce salad insalata: lattug*
  vegetable veggie veg verdura verdure: lattug* radic* fogli* tuber* pickle verdur*
  herb weed tobacco erbe: erb*
  fruit frutta: frutt* bacc* cedro limon* mela mele fragol*
  berry: bacc* fragol*
  citrus citron lemon agrumi: *cedro limon* aranc*
  cucumber gherkin pickle pickled: pickle cetriol*
  tomato: pomodor*
  onion: cipoll*
  garlic: aglio
  celery: sedano
  mustard: senape
  ginger: zenzer*
  nut peanut almond hazelnut walnut cashew pistachio noci arachidi: noc* arachid* mandorl* pistacch*
  seed sesame: semi sesamo
  soy soya soia: soia tofu szechuan
  chocolate cocoa cacao cioccolato cioccolata: ciocco* cacao
  sugar zucchero: zuccher* sciroppo ciocco* biscott* nettare miele slurm
  candy: ciocco* caramell*
  honey miele: miele
  syrup: sciroppo
  nectar: nettare
  salt sodium: sale
  spice seasoning spezia: spezi* pepe zenzer*
  pepper peppercorn chili chilli peperoncino: pepe peperon* szechuan nduja
  sauce: salsa ragu sugo
  oil: olio
  broth: brodo
  beer ale butterbeer birra: *birra
  alcohol booze alcol: *birra vino liquore
  wine: vino
  soda: slurm
  coffee caffeine: caffe
  ice: ghiaccio`;

/** Words with other uses too. They count only beside a food ("dragon meat") or a warning ("allergic to stardust"). */
export const QUALIFIERS = `
  spicy piccante: spezi* pepe peperon* szechuan nduja
  sweet: zuccher* sciroppo ciocco* biscott* nettare miele
  fried: fritt*
  green: lattug* fogli*
  root: radic*
  leaf leafy: fogli*
  petal flower: petal* fior*
  vine liana: lian*
  grass pipeweed: erb*
  pipe: pipa
  cedar: *cedro
  mandrake: mandragora
  spore: spor*
  colony: colonia
  wing: wings ali
  bird: chocobo pollo fenice
  head: teste
  scale flake: scagli*
  tear: lacrim*
  fibre fiber: fibr*
  essence extract: essenz*
  dust powder: polver*
  crystal: cristall*
  granule: granul*
  fragment shard: framment* shard
  frost: brina
  cow cattle: mucca
  whale: balena
  dragon: drago
  wyvern: viverna
  griffin gryphon: grifone
  basilisk: basilisco
  hydra: idra
  phoenix: fenice
  unicorn: unicorno
  mermaid siren: sirena
  frog: *rane
  devil: diavolo
  xenodon xenodont: xenodonte
  plasmodium: plasmodio
  namekian namek: namecciana
  sichuan szechwan: szechuan
  synthetic: sintetex
  bioluminescent glowing: bioluminescent*
  star stellar: stell*
  stardust: stelle
  moon lunar: lunare
  sun solar: sole
  light: luce
  galaxy galactic: galassia
  nebula: nebulosa
  comet: cometa
  neptune: nettuno
  space: spaziale
  orbit orbital: orbit*
  ether aether: etere
  void vacuum: vuoto
  abyss abyssal: abiss*
  wind: vento
  twilight dusk: crepuscolo
  rainbow: arcobaleno
  fog mist: nebbia
  echo: eco
  memory: memoria
  gravity: gravita
  singularity: singolarita
  tachyon: tachioni
  chrononite crononite: crononite
  quantum: quantic*
  temporal: temporale
  prism: prisma
  dark: oscura
  animal: ${MEAT} ${SEAFOOD} ${MILK} burro* uov* miele`;

/** Words that rule food out by themselves. */
export const DIETS = `
  vegan vegano vegana: ${MEAT} ${SEAFOOD} ${MILK} burro* uov* miele
  vegetarian vegetariano vegetariana: ${MEAT} ${SEAFOOD}
  pescatarian pescetarian meatless meatfree: ${MEAT}
  coeliac celiac celiaco celiaca celiachia glutenfree: ${GLUTEN}
  nondairy dairyfree: ${MILK} burro*
  eggless: uov*
  halal kosher: ${PORK}
  teetotal teetotaler teetotaller astemio astemia: *birra vino liquore`;
